"""Which moves are on offer on a row. Pages, the admin and the API all ask here."""

from django.db.models import Model

from campaigns.access import Viewer
from campaigns.moves.declaring import every_move
from campaigns.moves.finding import Found


class Offers:
    """For a template: `offers.strike` is whether the move whose address has that name is."""

    def __init__(self, viewer: Viewer | None, row: Model) -> None:
        self._at = Found(viewer.user, viewer, row) if viewer and viewer.user else None

    def __getitem__(self, name: str) -> bool:
        if name not in every_move():
            # A template would swallow a KeyError, and a misspelt button would never show.
            raise NameError(f"No move is named {name}.")
        return self._at is not None and every_move()[name].is_offered(self._at)
