"""The members, the world and the pictures of an archive."""

from itertools import islice
from typing import Annotated, Any, Literal

from django.db import transaction
from msgspec import Meta

from campaigns import limits
from campaigns.archive import Row, picture_path
from campaigns.importing.document import Document
from campaigns.importing.files import unreadable
from campaigns.importing.hooks import Arrival, Importing
from campaigns.models import Appearance
from campaigns.models.characters import renew_world
from campaigns.pictures.preparing import SIZES, prepare
from campaigns.refusal import Refusal
from campaigns.registry import annals, game_apps
from campaigns.services import pictures
from campaigns.services.appearances import ROWS_A_BATCH, renote
from campaigns.world.kinds import Sought

APART = ("pictures", "false_matches")
HUNG = ("picture", "map")
PerCent = Annotated[float, Meta(ge=0, le=100)]
_SHAPES: dict[str, dict[str, Any]] = {
    "characters": {"kind": Literal["person"]},
    "places_and_things": {"kind": Literal["place", "thing"], "x": PerCent, "y": PerCent},
}


def _verify(document: Document) -> None:
    if len(document.ids["members"]) > (most := 2 * limits.MEMBERS):
        # Each import adds its GM, so one that has moved before may be over the usual limit.
        raise unreadable(f"An archive can have at most {most} members.")
    about: Row = dict(document.about)
    if not {about.get(name) for name in HUNG} <= {None, *document.ids["pictures"]}:
        raise unreadable("The campaign's picture or map is missing from “pictures”.")
    for row in document.rows("pictures") if document.package.parts else ():
        if not document.package.find(path := picture_path(row["id"], row["media_type"])):
            raise unreadable(f"The zip file has no {path}.")


def write_pictures(arrival: Arrival) -> None:
    """Each is read as an upload would be."""
    document, campaign = arrival.document, arrival.campaign
    arrival.ids["pictures"] = ids = dict.fromkeys(document.ids["pictures"])
    if ids and not document.package.parts:
        arrival.notes.append("Its pictures are left out. They come with the archive's .zip file.")
        return
    for row in document.rows("pictures"):
        path = picture_path(row["id"], row["media_type"])
        data = document.package.part(path, limits.PICTURE_BYTES) or b""
        try:
            prepared = prepare(data, is_map=max(row["width"], row["height"]) > SIZES["large"])
            with transaction.atomic():
                ids[row["id"]] = pictures.store(campaign, prepared, row["alt"]).pk
        except Refusal as refusal:
            raise unreadable(f"{path}: {refusal}") from None
        arrival.rest()
    about: Row = dict(document.about)
    campaign.picture_id, campaign.map_id = (ids.get(about.get(name, 0)) for name in HUNG)


def _amend_character(row: Row, arrival: Arrival) -> None:
    """An archive of 0.1.0 does not say."""
    row.setdefault("known_since", None)


def _amend_place(row: Row, arrival: Arrival) -> None:
    row["npc"] = True
    if row.get("x") is None or row.get("y") is None:
        row["x"] = row["y"] = None


def find_appearances(arrival: Arrival) -> None:
    """W4: false matches go in first, so that they are not made again."""
    tables = {name: one for app in game_apps for name, one in app.importing.annals.items()}
    for row in arrival.document.rows("false_matches"):
        if row_id := arrival.ids.get(tables.get(row["annal"], ""), {}).get(row["row_id"]):
            entry_id = arrival.ids["characters"][row["entry"]]
            Appearance.objects.create(
                entry_id=entry_id, annal=row["annal"], row_id=row_id, at=row["at"], struck=True
            )
            arrival.rest()
    renew_world(pk := arrival.campaign.pk)
    for annal in annals().values():
        row_ids = iter(list(annal.find(pk, Sought())))
        while batch := list(islice(row_ids, ROWS_A_BATCH)):
            with transaction.atomic():
                renote(pk, annal.name, batch)
            arrival.rest()


IMPORTING = Importing(
    _SHAPES, _verify, {"characters": _amend_character, "places_and_things": _amend_place}
)
