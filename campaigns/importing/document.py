"""An archive's JSON, checked whole before any is written. Rows are decoded one at a time."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict

import msgspec

from campaigns import limits
from campaigns.archive import FORMAT, VERSION, Row
from campaigns.heraldry import CHARGES, DESIGNS, TINCTURES
from campaigns.importing.files import Package, unreadable
from campaigns.importing.tables import Id, Moment, Table, Text
from campaigns.models import User
from campaigns.refusal import Refusal

PEOPLE = "people"
_NO_ARCHIVE = "That file is not the archive of a Tiltyard campaign."
_LONGEST_ROW = 8 * 1024 * 1024
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_TINCTURE = "|".join(TINCTURES)
_ARMS = f"(?:{_TINCTURE}) (?:{'|'.join(DESIGNS)}) (?:{_TINCTURE})(?: (?:{'|'.join(CHARGES)}))?"
ArmsCode = Annotated[str, msgspec.Meta(pattern=rf"\A(?:{_ARMS})?\Z")]


class Person(TypedDict):
    id: Id
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=150)]
    arms: ArmsCode


class About(TypedDict):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME_CHARACTERS)]
    description: Text
    created_at: Moment
    newcomers: NotRequired[Literal["player", "spectator"]]
    picture: NotRequired[Id | None]
    map: NotRequired[Id | None]


class _Numbered(msgspec.Struct, gc=False):
    id: Id


class Document:
    def __init__(
        self, package: Package, tables: Sequence[Table], others: Sequence[str] = ()
    ) -> None:
        """It makes only the quick checks. `others` are more of its keys, which are no tables."""
        self.package, self.tables = package, {table.name: table for table in tables}
        self._parts = _parts_of(
            package, ["format", "version", "campaign", PEOPLE, *self.tables, *others]
        )
        if self.value("format", Any) != FORMAT:
            raise unreadable(_NO_ARCHIVE)
        if (version := self.value("version", int)) != VERSION:
            raise unreadable(
                f"This archive is of version {version}, and this site reads version {VERSION}. "
                "Ask whoever runs the site to upgrade it."
            )
        self.about: About = self.value("campaign", About)
        _check_moments("campaign", self.about)
        self.ids: dict[str, set[int]] = {}

    def value(self, key: str, kind: Any, default: bytes = b"null") -> Any:
        return _decoded(self._parts[key] or default, msgspec.json.Decoder(kind), f"“{key}”")

    def has(self, key: str) -> bool:
        return self._parts[key] is not None

    def rows(self, name: str) -> Iterator[Row]:
        return (row for row, _ in self.weighed_rows(name))

    def weighed_rows(self, name: str) -> Iterator[tuple[Row, int]]:
        decoder = msgspec.json.Decoder(Person if name == PEOPLE else self.tables[name].row_type)
        for number, raw in enumerate(
            msgspec.json.decode(self._list(name), type=list[msgspec.Raw]), start=1
        ):
            yield _decoded(raw, decoder, f"Row {number:,} of “{name}”"), len(raw)

    def fault(self, name: str, row_id: int, sentence: str) -> Refusal:
        return unreadable(f"In “{name}”, the row with id {row_id} {sentence}.")

    def check(self, on_row: Callable[[], None]) -> None:
        for table in self.tables.values():
            targets = {
                name: self.table_of(link.related_model) for name, link in table.links.items()
            }
            seen: dict[tuple[str, ...], set[object]] = {one: set() for one in table.unique_sets}
            for row in self.rows(table.name):
                _check_moments(table.name, row)
                for column, target in targets.items():
                    if row.get(column) and row[column] not in self.ids[target]:
                        missing = (
                            f"has {row[column]} as its {column}, which is missing from “{target}”"
                        )
                        raise self.fault(table.name, row["id"], missing)
                for columns, values in seen.items():
                    if (value := tuple(map(row.get, columns))) in values and None not in value:
                        raise self.fault(
                            table.name, row["id"], f"repeats another's {' and '.join(columns)}"
                        )
                    values.add(value)
                on_row()
        for _ in self.rows(PEOPLE):
            on_row()

    def count(self) -> int:
        """Of all its rows. Call it first."""
        rows = 0
        for name in (PEOPLE, *self.tables):
            try:
                ids = [
                    one.id for one in msgspec.json.decode(self._list(name), type=list[_Numbered])
                ]
            except msgspec.ValidationError as error:
                raise unreadable(f"“{name}” must be a list of rows with ids: {error}.") from None
            # Two tables of one model share their ids.
            first = name if name == PEOPLE else self.table_of(self.tables[name].model)
            self.ids[name] = known = self.ids.get(first, set())
            rows, expected = rows + len(ids), len(known) + len(ids)
            known.update(ids)
            if len(known) != expected:
                raise unreadable(f"Two rows of “{name}” have the same id.")
        if len(self.ids[PEOPLE]) > limits.ARCHIVE_PEOPLE:
            raise unreadable(f"An archive can name at most {limits.ARCHIVE_PEOPLE:,} people.")
        return rows

    def table_of(self, model: Any) -> str:
        named = (name for name, table in self.tables.items() if table.model is model)
        return PEOPLE if model is User else next(named)

    def _list(self, name: str) -> Any:
        return self._parts[name] or b"[]"


def _parts_of(package: Package, keys: list[str]) -> dict[str, msgspec.Raw | None]:
    data, step = package.document, 1024 * 1024
    # Each row opens with one, so this bounds the memory that the rest will take.
    if (
        sum(data[at : at + step].count(b"{") for at in range(0, len(data), step))
        > limits.ARCHIVE_ROWS
    ):
        raise Refusal(
            f"An archive can have at most {limits.ARCHIVE_ROWS:,} rows.", code="too-large"
        )
    outline = msgspec.defstruct("Outline", [(key, msgspec.Raw, None) for key in keys])
    start = len(codecs.BOM_UTF8) * (data[:3] == codecs.BOM_UTF8)
    try:
        return msgspec.structs.asdict(msgspec.json.decode(memoryview(data)[start:], type=outline))
    except msgspec.ValidationError:
        raise unreadable(_NO_ARCHIVE) from None
    except (msgspec.DecodeError, RecursionError) as error:
        if not data[start:step].lstrip().startswith(b"{"):
            raise unreadable(_NO_ARCHIVE) from None
        where = f"It is cut off, after {len(data):,} bytes" if "truncated" in str(error) else error
        raise unreadable(f"That file is not whole JSON, in UTF-8. {where}.") from None


def _decoded(raw: Any, decoder: msgspec.json.Decoder[Any], where: str) -> Any:
    if len(raw) > _LONGEST_ROW:
        raise unreadable(f"{where} is over {_LONGEST_ROW // 1024**2} MB.")
    if b"\\u0000" in (data := bytes(raw)) and _NUL.search(data):
        raise unreadable(f"{where} holds a null character.")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = re.sub(r"matching regex '.*'", "of the right form", str(error)).replace("`$.", "`")
        raise unreadable(f"{where} is at fault: {reason[:300]}.") from None


def _check_moments(name: str, row: Any) -> None:
    """At the very ends of the calendar, a time cannot be shown in every zone."""
    for column, value in row.items():
        if isinstance(value, datetime) and not 1 < value.year < 9999:
            raise unreadable(f"In “{name}”, a {column} is in the year {value.year}.")
