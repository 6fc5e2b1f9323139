"""T2: seeding by hand, from a roster."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

Seeded = TypeVar("Seeded")


def in_seed_order(field: Sequence[Seeded], seeds: Mapping[Seeded, int]) -> list[Seeded]:
    """Each as near to their seed as gaps and ties allow. The rest keep their order around them."""
    order, at = [one for one in field if one not in seeds], -1
    for one in sorted(seeds, key=seeds.__getitem__):
        at = max(at + 1, seeds[one] - 1)
        order.insert(at, one)
    return order
