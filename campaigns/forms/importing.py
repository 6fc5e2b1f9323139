from django import forms

from campaigns import limits
from campaigns.forms.base import Line, MoveForm
from campaigns.services.inheriting import heirlooms


class ImportForm(MoveForm):
    file = forms.FileField(
        label="The archive",
        help_text=f"Its .zip or .json file, of up to {limits.ARCHIVE_BYTES // 1024**2} MB.",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".zip,.json", "data-heaviest": limits.ARCHIVE_BYTES}),
    )


class SequelForm(MoveForm):
    name = Line("The new campaign's name")
    take = forms.MultipleChoiceField(
        label="What it takes over",
        required=False,
        choices=lambda: [(one.name, one.label) for one in heirlooms()],
        initial=lambda: [one.name for one in heirlooms()],
        widget=forms.CheckboxSelectMultiple,
    )
