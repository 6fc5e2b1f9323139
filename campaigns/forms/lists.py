from enum import StrEnum
from typing import Any

from django import forms

from campaigns.access import Viewer
from campaigns.forms.base import MoveForm, Text
from campaigns.lists import text_of
from campaigns.lists.previews import MOST_MENUS, Previewed
from campaigns.models.characters import Kind
from campaigns.world import listing


class ListForm(MoveForm):
    """A list that is pasted into `roster`, which each kind of list declares, or uploaded."""

    file = forms.FileField(
        label="Or upload a spreadsheet or a text file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,text/*"}),
    )

    # What a column can be read as, and the template of its preview.
    uses: type[StrEnum]
    subject: str
    # Whether what was sent passed the form's own checks, whatever the service then said.
    is_readable = False

    def preview_for(self, viewer: Viewer, row: object) -> dict[str, Any]:
        raise NotImplementedError

    def clean(self) -> None:
        """Once there is a preview, a file takes the place of the text that it showed."""
        is_both = self.cleaned_data.get("file") and self.cleaned_data.get("roster")
        if is_both and not self.data.get("confirm"):
            raise forms.ValidationError("Paste the names or upload a file, but not both at once.")
        self.is_readable = not self.errors

    @property
    def is_from_the_site(self) -> bool:
        """Its page always sends `confirm`, which is empty until there is a preview."""
        return "confirm" in self.data

    @property
    def wants_preview(self) -> bool:
        is_seen = self.data.get("confirm") and not ("preview" in self.data or self.files)
        return self.is_from_the_site and not is_seen

    def text(self) -> str:
        """As it was sent, since tidying would shift the line numbers that a refusal names."""
        if upload := self.cleaned_data.pop("file", None):
            self.resend_with(roster=text_of(upload.read()), guessed="")
        return str(self.data.get("roster", ""))

    def chosen(self) -> dict[int, Any]:
        """The menus that the GM has moved from the guess."""
        guessed = str(self.data.get("guessed", "")).split()[:MOST_MENUS]
        sent = ((at, self.data.get(f"column-{at}"), guess) for at, guess in enumerate(guessed))
        return {
            at: self.uses(use) for at, use, guess in sent if use in list(self.uses) and use != guess
        }

    def previewed(self) -> Previewed | None:
        return Previewed(self.data["confirm"], self.chosen()) if self.is_from_the_site else None

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"text": self.text(), "previewed": self.previewed()}


class WorldListForm(ListForm):
    kind = forms.ChoiceField(
        label="They are",
        required=False,
        initial=Kind.PERSON,
        choices=[(kind.value, kind.plural) for kind in Kind],
        widget=forms.RadioSelect({"class": "in-a-row"}),
    )
    roster = Text(
        "Paste the list",
        "One on each line, with any description after a colon. Or paste from a spreadsheet.",
        "Count Guy: the lord of Ponthieu\nPerrette: a miller's daughter\nOld Wat",
        rows=8,
        limit=None,
    )

    field_order = ["kind", "roster"]
    uses = listing.Use
    subject = "campaigns/world/list_preview.html"

    def preview_for(self, viewer: Viewer, row: object) -> dict[str, Any]:
        kind = self.cleaned_data["kind"] or Kind.PERSON
        known = viewer.entries.values_list("name", flat=True)
        return listing.read_list(self.text(), kind, known, self.chosen()).preview()

    def answers(self) -> dict[str, Any]:
        return super().answers() | {"kind": self.cleaned_data["kind"] or Kind.PERSON}
