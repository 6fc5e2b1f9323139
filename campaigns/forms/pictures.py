from typing import Any

from django import forms

from campaigns import limits
from campaigns.forms.base import Line, MoveForm
from campaigns.pictures.preparing import FORMATS
from campaigns.services.pictures import Upload

_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/avif,image/heic,image/heif,.heic,.heif"


class PictureForm(MoveForm):
    file = forms.FileField(
        label="Picture",
        help_text=f"{FORMATS}, of up to {limits.PICTURE_BYTES // 2**20} MB and "
        f"{limits.PICTURE_PIXELS // 10**6} megapixels. Where and when it was taken is not kept.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": _TYPES, "data-most-bytes": limits.PICTURE_BYTES}),
    )
    alt = Line(
        "Alternative text",
        "What it shows, for whoever cannot see it. If you leave it empty, it is the name.",
        limit=limits.NOTE_CHARACTERS,
    )
    remove = forms.BooleanField(
        label="Remove the picture", required=False, widget=forms.HiddenInput
    )

    # A button sends it.
    placed_apart = (*MoveForm.placed_apart, "remove")

    def answers(self) -> dict[str, Any]:
        file, alt, remove = self.values("file", "alt", "remove").values()
        return {"upload": Upload(None if remove else file, alt, remove)}
