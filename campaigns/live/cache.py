"""What this process has rendered, kept under keys that cannot outlive what they stand for.

Nothing is ever invalidated. A key is either an edition, which a change replaces, or a digest of
all that its value was made from. Old values are just never asked for again.
"""

import gc
import sys
from collections.abc import Callable, Hashable, Mapping
from hashlib import blake2b
from threading import Condition
from typing import Any, NamedTuple, TypeVar

import msgspec
from cachetools import LRUCache, cached
from django.db.models import Model, QuerySet, Subquery

from campaigns import limits
from campaigns.compiled import Compiled, Row
from campaigns.models import Campaign, NamesEdition

Value = TypeVar("Value")
# Measured: what an entry costs beside its value, and what a column costs in a loaded row.
_ENTRY_BYTES = 600
_COLUMN_BYTES = 80


class Weighed(NamedTuple):
    value: Any
    size: int


class _Entries(LRUCache[Hashable, Weighed]):
    """Rows point at each other, so only a full collection frees them, and Python makes few."""

    _dropped = 0

    def popitem(self) -> tuple[Hashable, Weighed]:
        key, entry = super().popitem()
        self._dropped += entry.size
        if self._dropped > self.maxsize / 4:
            self._dropped = 0
            gc.collect()
        return key, entry


_entries = _Entries(limits.CACHE_BYTES, lambda one: one.size + _ENTRY_BYTES)


@cached(_entries, key=lambda key, make: key, condition=Condition())
def _entry(key: Hashable, make: Callable[[], Weighed]) -> Weighed:
    return make()


def remember(
    key: Hashable, make: Callable[[], Value], size_of: Callable[[Value], int] = sys.getsizeof
) -> Value:
    """Threads that ask at once wait for one to make it. They share it, so none may alter it."""
    value: Value = _entry(key, lambda: Weighed(made := make(), size_of(made))).value
    return value


def forget_all() -> None:
    _entry.cache_clear()


@Compiled
def _names_edition() -> QuerySet[Any, tuple[int]]:
    return NamesEdition.objects.values_list("edition")


def edition_of(campaign: Campaign) -> Hashable:
    """Read the campaign, this, and all that is kept under it, in one `snapshot`."""
    if "names_edition" not in vars(campaign):
        [vars(campaign)["names_edition"]] = _names_edition.first() or [None]
    return campaign.pk, campaign.edition, vars(campaign)["names_edition"]


def with_editions(campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    """`edition_of` makes no query for one of these, so the event loop may ask it."""
    return campaigns.annotate(names_edition=Subquery(_names_edition.build()))


def shared_rows(query: Compiled[Row], *values: int) -> list[Row]:
    """Runs the query, but loads only rows that differ from any seen before. Each has a `digest`."""

    def load(columns: Any, key: bytes) -> Row:
        [row] = query.load([columns])
        size = sum(map(sys.getsizeof, columns)) + _COLUMN_BYTES * len(columns)
        vars(row).update(digest=key, size=size)
        return row

    # Marks are made from these, and must be the same in every process.
    name = query.build.__module__, query.build.__name__
    keyed = [(columns, digest(name, columns)) for columns in query.columns(*values)]
    return [remember(key, lambda: load(columns, key), size_of_row) for columns, key in keyed]  # noqa: B023


def size_of_row(row: Any) -> int:
    return int(row.size)


def size_of_context(context: Mapping[str, object]) -> int:
    """Roughly. Besides its rows, it has a few small objects for each of them."""
    size, seen, left = 0, set(), list(context.values())
    while left:
        if id(held := left.pop()) in seen:
            continue
        seen.add(id(held))
        size += 1000
        if isinstance(held, list):
            left += held
        elif isinstance(held, Model) and "size" in vars(held):
            size += size_of_row(held)
        elif isinstance(held, Model):
            size += 1000 + sum(map(sys.getsizeof, vars(held).values()))
            left += held._state.fields_cache.values()
    return size


def _encode_row(row: object) -> bytes:
    if isinstance(row, str):
        return row.encode()
    if isinstance(row, Model) and "digest" in vars(row):
        return bytes(vars(row)["digest"])
    raise TypeError(f"{row!r} is neither plain data nor one of `shared_rows`.")


_encoder = msgspec.msgpack.Encoder(enc_hook=_encode_row)


def digest(*inputs: object) -> bytes:
    """Of plain data and `shared_rows`. It refuses anything that could change behind its back."""
    return blake2b(_encoder.encode(inputs), digest_size=16).digest()
