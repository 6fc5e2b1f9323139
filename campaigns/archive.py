"""A whole campaign as one JSON document. docs/addresses.md gives the format."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.models import Appearance, Contact, User
from campaigns.models.characters import Kind
from campaigns.snapshot import ids_in_batches

FORMAT = "tiltyard-campaign"
# Keys may be added within a version. Removing one, or changing its meaning, needs the next.
VERSION = 1

_OF_THE_CAMPAIGN = (
    "name",
    "slug",
    "description",
    "visibility",
    "newcomers",
    "created_at",
    "archived",
    "imported_at",
)

DOCUMENT = "archive.json"

Row = dict[str, Any]


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        if isinstance(value, datetime):
            # Django writes under a millisecond as ".000", but none at all once that is imported.
            value = value.replace(microsecond=value.microsecond // 1000 * 1000)
        return super().default(value)


_as_json = partial(json.dumps, cls=_Encoder, ensure_ascii=False)


def picture_path(row_id: int, media_type: str) -> str:
    return f"pictures/{row_id}.{media_type.removeprefix('image/')}"


class Archive:
    """Columns are named one by one, so that a new secret is never exported by accident.

    Fill it and read it inside one `snapshot`.
    """

    def __init__(self, viewer: Viewer) -> None:
        viewer.require_gm_role()
        self.campaign = campaign = viewer.campaign
        # By name, each table's model and columns. An import takes what an export gives.
        self.layouts: dict[str, tuple[Any, tuple[str, ...]]] = {}
        self.notes: list[str] = []
        self._people: set[int] = set()
        self._tables: dict[str, Callable[[], Iterator[list[Row]]]] = {}
        self._data: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "exported_at": timezone.now(),
            "campaign": {name: getattr(campaign, name) for name in _OF_THE_CAMPAIGN},
        }
        self.include("members", campaign.memberships.all(), "user role joined_at")
        self._include_the_world(viewer)
        contacts = Contact.objects.filter(character__campaign=campaign)
        self.include("contacts", contacts, "character name description person")

    def _include_the_world(self, viewer: Viewer) -> None:
        """Appearances can be found again, so only the false matches are listed."""
        campaign, entries = self.campaign, viewer.entries
        self._data["campaign"] |= {"picture": campaign.picture_id, "map": campaign.map_id}
        shared = "kind name aliases description secret hidden added_by known_since picture"
        self.include("characters", entries.filter(kind=Kind.PERSON), f"{shared} owner npc retired")
        self.include("places_and_things", entries.exclude(kind=Kind.PERSON), f"{shared} x y")
        struck = Appearance.objects.filter(entry__campaign=campaign, struck=True)
        self.include("false_matches", struck, "entry annal row_id at")
        self.include("pictures", campaign.pictures.all(), "alt media_type width height")

    def include(
        self,
        name: str,
        rows: QuerySet[Any],
        columns: str,
        amend: Callable[[Row], None] = lambda row: None,
    ) -> None:
        """A table, which is read only as it is written out. `amend` may change each row."""
        self.layouts[name] = rows.model, tuple(columns.split())
        self._tables[name] = partial(self._batches, rows, columns, amend)

    def add(self, name: str, rows: QuerySet[Any], columns: str) -> list[Row]:
        """As `include`, but read at once and kept in memory, for the caller to change."""
        table = [row for batch in self._batches(rows, columns, lambda row: None) for row in batch]
        self.note(name, table)
        return table

    def note(self, name: str, value: object) -> None:
        self.notes.append(name)
        self._data[name] = value

    def mention(self, user_ids: Iterable[int]) -> None:
        """For people whom a row names by something other than a link."""
        self._people.update(user_ids)

    def pieces(self) -> Iterator[str]:
        """The document's JSON, a batch of rows at a time."""
        yield _as_json(self._data).removesuffix("}")
        for name, batches in self._tables.items():
            yield f", {_as_json(name)}: ["
            for number, batch in enumerate(batches()):
                yield ", " * bool(number) + _as_json(batch)[1:-1]
            yield "]"
        yield f', "people": {_as_json(self._listed_people())}}}'

    def write_zip(self, file: IO[bytes]) -> None:
        """The document, and each picture at its largest."""
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            with zipped.open(DOCUMENT, "w") as document:
                document.writelines(piece.encode() for piece in self.pieces())
            for picture in self.campaign.pictures.order_by("pk"):
                data = bytes(picture.renditions.get(size="large").data)
                zipped.writestr(picture_path(picture.pk, picture.media_type), data, ZIP_STORED)

    def document(self) -> dict[str, Any]:
        tables = {
            name: [row for batch in batches() for row in batch]
            for name, batches in self._tables.items()
        }
        return self._data | tables | {"people": self._listed_people()}

    def _batches(
        self, rows: QuerySet[Any], columns: str, amend: Callable[[Row], None]
    ) -> Iterator[list[Row]]:
        names, model = ["id", *columns.split()], rows.model
        personal = [name for name in names if model._meta.get_field(name).related_model is User]
        for ids in ids_in_batches(rows.order_by("pk")):
            batch = list(model._base_manager.filter(pk__in=ids).order_by("pk").values(*names))
            for row in batch:
                self._people.update(row[name] for name in personal if row[name])
                amend(row)
            yield batch

    def _listed_people(self) -> list[Row]:
        people = User.objects.in_bulk(sorted(self._people)).values()
        return [{"id": user.pk, "name": user.name, "arms": user.arms} for user in people]
