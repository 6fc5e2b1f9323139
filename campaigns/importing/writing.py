"""A checked archive's rows, written in transactions too short to hold up anyone's move."""

import secrets
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from django.db import IntegrityError, transaction

from campaigns import limits
from campaigns.archive import Row
from campaigns.importing.document import PEOPLE
from campaigns.importing.hooks import Arrival
from campaigns.importing.tables import Table
from campaigns.models import Campaign, StandIn, User
from campaigns.models.accounts import UNCLAIMED

_ROWS_A_BATCH, _BYTES_A_BATCH = 250, 120_000
Amend = Callable[[Row, Arrival], None]


def write_rows(
    arrival: Arrival, amend: Mapping[str, Amend], apart: Container[str], on_row: Callable[[], None]
) -> None:
    """Bar the tables that are written `apart`."""
    _write_people(arrival)
    # A link to a row that is not yet written is filled in at the end.
    later: dict[tuple[Table, str], list[tuple[int, int]]] = {}
    for table in (one for one in arrival.document.tables.values() if one.name not in apart):
        arrival.ids[table.name] = arrival.ids.get(arrival.document.table_of(table.model), {})
        for batch in _batches(arrival.document.weighed_rows(table.name)):
            made = {}
            for row in batch:
                if table.name in amend:
                    amend[table.name](row, arrival)
                made[row["id"]] = _instance(arrival, table, row, later)
                on_row()
            _insert(arrival, table, made)
    for (table, column), pairs in later.items():
        link, own = table.links[column], arrival.ids[table.name]
        targets = arrival.ids[arrival.document.table_of(link.related_model)]
        rows = [table.model(pk=own[pk], **{link.attname: targets[to]}) for pk, to in pairs]
        update_in_batches(arrival, rows, [column])


def update_in_batches(arrival: Arrival, rows: list[Any], columns: list[str]) -> None:
    for at in range(0, len(rows), 100):
        type(rows[0])._base_manager.bulk_update(rows[at : at + 100], columns)
        arrival.rest()


def _batches(rows: Iterable[tuple[Row, int]]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    weight = 0
    for row, size in rows:
        batch.append(row)
        if len(batch) == _ROWS_A_BATCH or (weight := weight + size) > _BYTES_A_BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _write_people(arrival: Arrival) -> None:
    arrival.ids[PEOPLE] = {}
    for batch in _batches(arrival.document.weighed_rows(PEOPLE)):
        users = [
            User(
                username=UNCLAIMED + secrets.token_hex(8),
                display_name=one["name"][: limits.NAME_CHARACTERS],
                arms=one["arms"],
                password="!",
                is_active=False,
                mail=User.Mail.NONE,
            )
            for one in batch
        ]
        with transaction.atomic():
            User.objects.bulk_create(users)
            StandIn.objects.bulk_create(
                StandIn(user=one, campaign=arrival.campaign) for one in users
            )
        arrival.ids[PEOPLE] |= {one["id"]: user.pk for one, user in zip(batch, users, strict=True)}
        arrival.rest()


def _instance(
    arrival: Arrival, table: Table, row: Row, later: dict[tuple[Table, str], list[tuple[int, int]]]
) -> Any:
    values = {
        name: value for name, value in row.items() if name != "id" and name not in table.links
    }
    for column, link in table.links.items():
        if old := row.get(column):
            written = arrival.ids.get(arrival.document.table_of(link.related_model), {})
            values[link.attname] = written.get(old)
            if old not in written:
                later.setdefault((table, column), []).append((row["id"], old))
    for field in table.model._meta.fields:
        if field.related_model is Campaign:
            values[field.attname] = arrival.campaign.pk
    return table.model(**values)


def _insert(arrival: Arrival, table: Table, made: dict[int, Any]) -> None:
    rows = table.model._base_manager
    try:
        with transaction.atomic():
            rows.bulk_create(made.values())
    except IntegrityError:
        # One at a time, to find which.
        for old_id, row in made.items():
            try:
                with transaction.atomic():
                    rows.bulk_create([row])
            except IntegrityError:
                raise arrival.document.fault(
                    table.name, old_id, "clashes with another, or with itself"
                ) from None
    arrival.ids[table.name] |= {old_id: row.pk for old_id, row in made.items()}
    arrival.rest()
