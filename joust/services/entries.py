"""A tournament before it starts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, replace

from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.lists.previews import Previewed
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.services.locking import bump, locked, once
from campaigns.services.running import locked_for_gm
from campaigns.text import clean_line, name_key
from joust.access import may_enter, require_keeper
from joust.models import Entrant, Knight, Tournament
from joust.queries.draws import entrants_of
from joust.queries.rosters import seed_doubts, seeds_after
from joust.rules.brackets import Format
from joust.rules.hands import Rank, Way
from joust.rules.plans import check_choices
from joust.rules.roster import Roster
from joust.services import renown
from joust.services.drawing import pair_next_round
from joust.services.friendlies import clean_clock, clean_way
from joust.services.knights import (
    enlist_roster,
    invent_knights,
    knight_in,
    own_knight,
    roster_in,
)

FIXED_AT_START = ["format", "way", "seeding", "third_place", "rounds", "groups", "advance"]


@dataclass(frozen=True)
class Terms:
    name: str
    format: str = Format.SINGLE
    way: str = Way.RANK
    seeding: str = Tournament.Seeding.HAND
    third_place: bool = False
    players_may_enter: bool = True
    clock: int | None = None
    rounds: int | None = None
    groups: int | None = None
    advance: int | None = None

    def of_its_format(self) -> "Terms":
        """Without the numbers that belong to another."""
        swiss = self if self.format == Format.SWISS else replace(self, rounds=None)
        return swiss if self.format == Format.GROUPS else replace(swiss, groups=None, advance=None)


@contextmanager
def holding(tournament: Tournament, actor: User | None) -> Iterator[tuple[Viewer, Tournament]]:
    """The tournament as it is under the lock."""
    with locked(tournament.campaign_id, actor) as viewer:
        yield viewer, (tournament := get_object_or_404(Tournament, pk=tournament.pk))
    pair_next_round(tournament)


@contextmanager
def holding_as_gm(tournament: Tournament, actor: User) -> Iterator[Tournament]:
    with locked_for_gm(tournament, actor) as tournament:
        yield tournament
    pair_next_round(tournament)


def create_tournament(
    campaign: Campaign,
    *,
    actor: User,
    terms: Terms,
    knight_ids: Sequence[int] = (),
    key: str = "",
    session_id: int | None = None,
) -> Tournament:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Tournament:
            viewer.require_gm()
            tournament = _set_terms(
                Tournament(campaign=campaign, session=renown.clean_session(campaign, session_id)),
                terms,
            )
            _enter(tournament, _knights_in(campaign, knight_ids))
            renown.show_in_session(tournament)
            return tournament

        sent = ("tournament", campaign.pk, *astuple(terms), *knight_ids)
        return once(Tournament, make, actor=actor, key=key, sent=sent)


def update_tournament(tournament: Tournament, *, actor: User, terms: Terms) -> None:
    """Once it has started, only its name and the clock of jousts yet to be dealt can change."""
    with holding_as_gm(tournament, actor) as tournament:
        terms = terms.of_its_format()
        if any(getattr(terms, name) != getattr(tournament, name) for name in FIXED_AT_START):
            require_entries(tournament)
        _set_terms(tournament, terms)
        tournament.jousts.filter(dealt_at=None).update(clock=tournament.clock)
        _enter(tournament, [])
        renown.follow_tournament(tournament)


def delete_tournament(tournament: Tournament, *, actor: User) -> None:
    with holding_as_gm(tournament, actor) as tournament:
        require_entries(tournament)
        tournament.delete()
        renown.show_in_session(tournament)


def enter_knights(tournament: Tournament, *, actor: User, knight_ids: Sequence[int] = ()) -> None:
    """With no ids, it is the actor's own knight, who is made if need be."""
    with holding(tournament, actor) as (viewer, tournament):
        viewer.require_player()
        require_entries(tournament)
        if not may_enter(viewer, tournament):
            raise forbidden("Only a GM enters knights in this tournament.", code="not-a-gm")
        knights = _knights_in(viewer.campaign, knight_ids) or [own_knight(viewer, actor)]
        for knight in knights:
            require_keeper(viewer, knight)
        _enter(tournament, knights)


def enter_roster(
    tournament: Tournament, *, actor: User, text: str, previewed: Previewed | None = None
) -> Roster:
    """Enters everyone on it, by their seeds or in order. A knight who exists keeps their rank."""
    with holding_as_gm(tournament, actor) as tournament:
        require_entries(tournament)
        roster, campaign = roster_in(text, previewed), tournament.campaign
        known = {name_key(knight.name): knight for knight in campaign.knights.all()}
        new = [one for one in roster.recruits if name_key(one.name) not in known]
        roster.doubts.extend(
            f"{knight} is already a knight, and stays {knight.get_rank_display().lower()}."
            for name, rank in roster.recruits
            if (knight := known.get(name_key(name))) and rank not in (knight.rank, Rank.NORMAL)
        )
        for knight in enlist_roster(campaign, roster._replace(recruits=new)):
            known[name_key(knight.name)] = knight
        entered = set(tournament.entrants.values_list("knight", flat=True))
        listed = (known[name_key(one.name)] for one in roster.recruits)
        _enter(tournament, [knight for knight in listed if knight.pk not in entered])
        if roster.seeds:
            seeds, field = seeds_after(tournament, roster), entrants_of(tournament)
            roster.doubts.extend(seed_doubts(tournament, roster))
            number_seeds(tournament, sorted(field, key=lambda one: seeds[name_key(str(one))]))
        return roster


def fill_field(tournament: Tournament, *, actor: User, size: int) -> None:
    with holding_as_gm(tournament, actor) as tournament:
        require_entries(tournament)
        if (room := size - tournament.entrants.count()) < 1:
            raise conflict(f"The field already has {size} knights or more.", code="field-full")
        _enter(tournament, invent_knights(tournament.campaign, room))


def reseed(entrant: Entrant, *, actor: User, seed: int) -> None:
    with holding_as_gm(entrant.tournament, actor) as tournament:
        require_entries(tournament)
        others = list(tournament.entrants.exclude(pk=entrant.pk))
        if not 1 <= seed <= len(others) + 1:
            raise Refusal(f"The seed must be from 1 to {len(others) + 1}.", code="out-of-range")
        moved = get_object_or_404(Entrant, pk=entrant.pk)
        number_seeds(tournament, [*others[: seed - 1], moved, *others[seed - 1 :]])


def order_seeds(tournament: Tournament, *, actor: User, entrant_ids: Sequence[int]) -> None:
    """Seeds it by hand. Any who are not listed, as they entered meanwhile, come last."""
    with holding_as_gm(tournament, actor) as tournament:
        require_entries(tournament)
        order = {pk: place for place, pk in enumerate(entrant_ids)}
        tournament.seeding = Tournament.Seeding.HAND
        tournament.save()
        field = sorted(
            tournament.entrants.all(), key=lambda one: order.get(one.pk, len(entrant_ids))
        )
        number_seeds(tournament, field)


def number_seeds(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    for seed, entrant in enumerate(entrants, start=1):
        entrant.seed = seed
    Entrant.objects.bulk_update(entrants, ["seed"])
    bump(tournament)


def require_entries(tournament: Tournament) -> None:
    if not tournament.takes_entries:
        raise conflict(
            "This tournament has started, so its field and its terms are fixed.",
            code="tournament-started",
        )


def require_started(tournament: Tournament) -> None:
    if tournament.takes_entries:
        raise conflict("This tournament has not started yet.", code="not-under-way")


def _knights_in(campaign: Campaign, knight_ids: Sequence[int]) -> list[Knight]:
    found = campaign.knights.select_related("character").in_bulk(knight_ids)
    return [found.get(pk) or knight_in(campaign, pk) for pk in knight_ids]


def _set_terms(tournament: Tournament, terms: Terms) -> Tournament:
    if terms.format not in list(Format):
        raise Refusal(f"The format must be one of: {', '.join(Format)}.", code="unknown-format")
    terms = terms.of_its_format()
    check_choices(terms.rounds, terms.groups, terms.advance)
    if terms.seeding not in Tournament.Seeding.values:
        raise Refusal("The seeding must be by hand, rank or lot.", code="unknown-seeding")
    cleaned = {
        "name": clean_line(terms.name, "The tournament's name"),
        "way": clean_way(terms.way),
        "clock": clean_clock(terms.clock),
    }
    for field, value in (asdict(terms) | cleaned).items():
        setattr(tournament, field, value)
    tournament.save()
    return tournament


def _enter(tournament: Tournament, knights: Sequence[Knight]) -> None:
    entered = list(tournament.entrants.values_list("knight", flat=True))
    form = Format(tournament.format)
    if len(entered) + len(knights) > form.most_knights:
        raise Refusal(
            f"A {form.label.lower()} tournament takes at most {form.most_knights} knights.",
            code="field-full",
        )
    entrants = []
    for knight in knights:
        if knight.pk in entered:
            raise conflict(f"{knight} can be entered only once.", code="already-entered")
        entered.append(knight.pk)
        entrants.append(Entrant(tournament=tournament, knight=knight, seed=len(entered)))
    Entrant.objects.bulk_create(entrants)
    bump(tournament)
