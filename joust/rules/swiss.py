"""T9: pairing a Swiss round after the first."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from joust.rules.brackets import BYE, Pairing


class Position(NamedTuple):
    """All that a round is paired from."""

    # The seed and score of each knight who has not withdrawn, from the first place down.
    table: tuple[tuple[int, int], ...]
    earlier: tuple[Pairing, ...]


def pair(position: Position) -> Pairing:
    """The cheapest perfect matching, where each of T9's aims outweighs all that come after it."""
    import networkx  # It is large, and most sites hold no Swiss.

    score = dict(position.table)
    met = {frozenset(one) for pairing in position.earlier for one in pairing}
    a_place = 1 + len(score) * (max(score.values()) - min(score.values())) ** 2
    a_repeat = a_place * (len(score) + 1)
    costs = {(a, b): (score[a] - score[b]) ** 2 for a, b in combinations(score, 2)}
    if len(score) % 2:
        costs |= {(seed, BYE): a_place * above for above, seed in enumerate(reversed(score))}
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (*one, cost + a_repeat * (frozenset(one) in met)) for one, cost in costs.items()
    )
    return _in_order(networkx.min_weight_matching(graph), [*score, BYE])


def _in_order(pairs: set[tuple[int, int]], order: Sequence[int]) -> Pairing:
    """The leaders ride first, and the bye comes last."""
    placed = ((a, b) if order.index(a) < order.index(b) else (b, a) for a, b in pairs)
    return tuple(sorted(placed, key=lambda one: (one[1] == BYE, order.index(one[0]))))
