"""The live pages of a joust and a tournament, and what each member's own slots there depend on."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.live.pages import Context, LivePage
from campaigns.live.reusing import render_once
from campaigns.moves.offers import Offers
from joust import access
from joust.models import Bet, Joust, Tournament
from joust.queries.stage import Stage, joust_page, own_share_of_joust
from joust.queries.tournaments import own_share_of_tournament, tournament_page
from joust.rules.hands import Way


def _bet_button(stage: Stage | None, viewer: Viewer) -> str:
    """They are new with each joust, and a whole hall should not have to ask for them."""
    if not (stage and viewer.user and Offers(viewer, stage.joust)["bet"]):
        return render_once("joust/own/bet.html", joust_id=None)
    sides = [
        (one.knight.name, one.knight.arms, one.multiple, stage.joust.may_back(viewer.user.pk, at))
        for at, one in enumerate(stage.sides)
        if not viewer.is_gm
    ]
    return render_once("joust/own/bet.html", joust_id=stage.joust.pk, sides=sides)


def _turn_in(joust: Joust) -> object:
    """Where a joust stands, for someone who may have to move it on. Others' bets are no part."""
    is_held_up = joust.status == Joust.Status.RIDING and (joust.needs_a_person or not joust.due_at)
    return is_held_up and (joust.pk, joust.version)


def _joust_depends_on(shared: Context, viewers: Sequence[Viewer]) -> list[object]:
    joust = shared["joust"]
    parties = {*joust.rider_ids, *joust.first.keeper_ids, *joust.second.keeper_ids, *joust.awaiting}
    state = joust.status, joust.closed_to_bets, joust.awaiting

    def inputs(viewer: Viewer) -> object:
        is_caller, side = access.calls(viewer, joust), access.side_ridden_by(viewer, joust)
        return (
            *(viewer.own_version, shared["takes_wagers"]),
            (is_caller or any(map(viewer.is_user, parties))) and state,
            is_caller and _turn_in(joust),
            side is not None and joust.status == Joust.Status.RIDING and joust.version,
        )

    return list(map(inputs, viewers))


@Compiled
def _backers(joust_id: int) -> QuerySet[Any, tuple[int | None]]:
    return Bet.objects.filter(joust=joust_id).values_list("user")


def _tournament_depends_on(shared: Context, viewers: Sequence[Viewer]) -> list[object]:
    tournament = shared["tournament"]
    current, upcoming = (one and one.joust for one in (shared["stage"], shared["upcoming"]))
    backers = {user_id for (user_id,) in _backers(upcoming.pk)} if upcoming else set()
    terms = tournament.status, tournament.players_may_enter, shared["takes_wagers"]

    def inputs(viewer: Viewer) -> object:
        assert viewer.user
        user_id = viewer.user.pk
        return (
            # Who only watches has nothing that the end of the tournament changes.
            (viewer.own_version, tournament.takes_entries, *terms[1:]),
            user_id in backers and upcoming.pk,
            [
                one.pk
                for one in (current, upcoming)
                if one and not one.dealt_at and user_id in one.rider_ids
            ],
            shared["to_ride"].get(user_id),
            shared["ridden_by"].get(user_id),
            [(one, terms, tournament.seeding) for one in shared["kept_by"].get(user_id, ())],
            viewer.is_gm and _gm_depends_on(shared, current, upcoming),
        )

    return [viewer.user and inputs(viewer) for viewer in viewers]


def _gm_depends_on(shared: Context, current: Joust | None, upcoming: Joust | None) -> object:
    tournament = shared["tournament"]
    if tournament.takes_entries:
        return tournament.version, tournament.watch_token
    can_deal = not tournament.pace and current and current.status != Joust.Status.RIDING
    return (
        *(tournament.status, tournament.pace, tournament.watch_token, shared["entrants"]),
        current and _turn_in(current),
        can_deal and upcoming and upcoming.pk,
        (bool(shared["stands"]), tournament.has_a_deal),
        [one.pk for one in shared["entrants"] if one.knight_id in tournament.ridden_ids],
        current and current.way == Way.REAL and (current.pk, current.status),
    )


JOUST_PAGE = LivePage(
    model=Joust,
    find=access.joust_for,
    by_id=access.joust_by_id,
    shared=joust_page,
    template="joust/parts/joust_body.html",
    own=own_share_of_joust,
    own_template="joust/own/joust.html",
    depends_on=_joust_depends_on,
    pushed=lambda shared, viewer: _bet_button(shared["stage"], viewer),
)
TOURNAMENT_PAGE = LivePage(
    model=Tournament,
    find=access.tournament_for,
    by_id=access.tournament_by_id,
    shared=tournament_page,
    template="joust/parts/tournament_body.html",
    own=own_share_of_tournament,
    own_template="joust/own/tournament.html",
    depends_on=_tournament_depends_on,
    pushed=lambda shared, viewer: _bet_button(shared["upcoming"], viewer),
)
