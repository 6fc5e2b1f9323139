"""What an archive's jousts must be, for their pages to be drawn and their play to go on."""

from collections import defaultdict
from itertools import chain
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from campaigns.archive import Row
from campaigns.importing.document import PEOPLE, ArmsCode, Document
from campaigns.importing.tables import IGNORED, Id, some, within
from joust.models import Joust, Tournament
from joust.queries.draws import matches_of
from joust.rules import plans
from joust.rules.brackets import Format
from joust.rules.cards import DECK
from joust.rules.passes import MOST_POINTS, PASSES

_Card = Literal[DECK]  # type: ignore[valid-type]
_SIDE, _SEED = within(0, 1), within(0, Format.SINGLE.most_knights)
_POINTS = within(0, MOST_POINTS)
_SCORING = {"lance": within(1, MOST_POINTS), "unhorse": _POINTS, "helmet": _POINTS}


class _Pass(TypedDict):
    cards: Annotated[list[_Card], Meta(min_length=2, max_length=2)]
    late: Annotated[list[Literal[0, 1]], Meta(max_length=2)]


SHAPES = {
    "house_scoring": _SCORING,
    "knights": {"arms": ArmsCode},
    "tournaments": {
        "rounds": within(1, plans.MOST_ROUNDS),
        "groups": within(plans.FEWEST_GROUPS, plans.MOST_GROUPS),
        "advance": within(1, plans.MOST_ADVANCING),
        "pairings": some(some(some(_SEED, 2, 2), 1, 64), 0, plans.MOST_ROUNDS),
        **_SCORING,
    },
    "jousts": {
        "deal": IGNORED,
        "hands": some(some(_Card, PASSES, PASSES), 2, 2) | None,
        "discards": some(some(_Card, 0, PASSES), 2, 2) | None,
        "passes": some(_Pass, 0, 1000),
        "awaiting": some(Id, 0, 2),
        "winning_side": _SIDE,
        "declining_side": _SIDE,
        **_SCORING,
    },
    "bets": {"side": _SIDE},
    "guest_bets": {"side": _SIDE},
}
_GONE = (Joust.Status.CANCELLED, Joust.Status.ANNULLED)


def verify(document: Document) -> None:
    seeds, jousts = defaultdict(list), defaultdict(list)
    for entrant in document.rows("entrants"):
        seeds[entrant["tournament"]].append(entrant["seed"])
    for joust in document.rows("jousts"):
        if joust["first"] == joust["second"]:
            raise document.fault("jousts", joust["id"], "has one knight on both sides")
        if not set(joust.get("awaiting", ())) <= document.ids[PEOPLE]:
            raise document.fault("jousts", joust["id"], "waits for someone missing from “people”")
        if joust.get("status") not in _GONE:
            jousts[joust.get("tournament")].append((joust["id"], joust.get("match")))
    for row in document.rows("tournaments"):
        field = sorted(seeds[row["id"]])
        if field != list(range(1, len(field) + 1)) or len(field) > Format.SINGLE.most_knights:
            raise document.fault("tournaments", row["id"], "has an entrant missing, or too many")
        keys = _match_keys(document, row, len(field))
        for joust_id, key in jousts[row["id"]]:
            if key not in keys:
                raise document.fault("jousts", joust_id, "has no place in its tournament's draw")


def _match_keys(document: Document, row: Row, knights: int) -> set[str]:
    terms = "format", "third_place", "rounds", "groups", "advance", "pairings"
    tournament = Tournament(**{name: row[name] for name in terms if name in row})
    plan, pairings = tournament.plan(knights), tournament.pairings
    has_started = row.get("status", Tournament.Status.ENTRIES) != Tournament.Status.ENTRIES
    if has_started and plan.bar:
        raise document.fault(
            "tournaments", row["id"], f"cannot be held. {plan.bar}".removesuffix(".")
        )
    most = {Format.SWISS: plan.rounds, Format.GROUPS: 1}.get(plan.form, 0) * has_started
    is_sound = (has_started and plan.form == Format.SWISS) <= len(pairings) <= most
    for pairing in pairings:
        named = list(filter(None, chain(*pairing)))
        is_sound &= len(set(named)) == len(named) and max(named, default=0) <= knights
        is_sound &= plan.form == Format.SWISS or len(pairing).bit_count() == 1
    if not is_sound:
        raise document.fault("tournaments", row["id"], "has pairings that do not fit its field")
    return {match.key for match in matches_of(tournament, plan)} if has_started else set()
