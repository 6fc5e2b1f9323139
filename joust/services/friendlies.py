from campaigns.access import PLAYING_ROLES, Viewer, role_in
from campaigns.models import Campaign, Role, User
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.services.locking import locked, once
from joust import access
from joust.models import HouseScoring, Joust, Knight
from joust.queries import bars
from joust.rules.hands import Way
from joust.services import course, renown
from joust.services.drawing import close_unridden, line_up, open_bets
from joust.services.knights import knight_in, own_knight
from joust.services.riding import changing

SHORTEST_CLOCK, LONGEST_CLOCK = 5, 7 * 24 * 60 * 60


def start_friendly(
    campaign: Campaign,
    *,
    actor: User,
    first_id: int | None,
    second_id: int | None,
    way: str = Way.RANK,
    clock: int | None = None,
    key: str = "",
    session_id: int | None = None,
) -> Joust:
    """With no first knight, it is the actor's own, who is made if need be."""
    with locked(campaign.pk, actor) as viewer:

        def make() -> Joust:
            viewer.require_player()
            second = knight_in(campaign, second_id)
            first = own_knight(viewer, actor) if first_id is None else knight_in(campaign, first_id)
            if first == second:
                raise Refusal("A joust needs two different knights.", code="same-knight")
            if clean_way(way) == Way.REAL and not viewer.is_gm:
                raise forbidden(
                    "Only a GM starts a joust with real cards, since a GM enters them.",
                    code="not-a-gm",
                )
            awaiting = _who_must_accept(viewer, first, second)
            joust = Joust(
                campaign=campaign,
                started_by=actor,
                session=renown.clean_session(campaign, session_id),
                way=way,
                clock=clean_clock(clock),
                awaiting=awaiting,
                status=Joust.Status.CHALLENGED if awaiting else Joust.Status.PENDING,
                **line_up(first, second),
            )
            joust.scoring = HouseScoring.of(campaign).scoring
            if not awaiting:
                open_bets(joust, joust.scoring)
            joust.save()
            renown.show_in_session(joust)
            return joust

        sent = ("friendly", campaign.pk, first_id, second_id, way, clock)
        return once(Joust, make, actor=actor, key=key, sent=sent)


def accept_challenge(joust: Joust, *, actor: User) -> None:
    with changing(joust, actor) as (viewer, joust):
        viewer.require_player()
        enforce(bars.to_accepting(joust, actor.pk))
        if not (joust.started_by and role_in(viewer.campaign, joust.started_by) in PLAYING_ROLES):
            raise conflict(
                "Whoever made this challenge no longer plays here. Decline it instead.",
                code="challenger-gone",
            )
        joust.awaiting.remove(actor.pk)
        if not joust.awaiting:
            joust.status = Joust.Status.PENDING
            for field, value in line_up(*joust.knights).items():
                setattr(joust, field, value)
            open_bets(joust, HouseScoring.of(viewer.campaign).scoring)


def cancel_friendly(joust: Joust, *, actor: User) -> None:
    """Whoever called it, or either knight's keeper, may call it off before the deal."""
    with changing(joust, actor) as (viewer, joust):
        access.require_party(viewer, joust)
        enforce(bars.to_cancelling(joust))
        if actor.pk in joust.awaiting:
            joust.declining_side = int(not access.keeps(viewer, joust.first))
        close_unridden(joust, Joust.Status.CANCELLED)


def yield_friendly(joust: Joust, *, actor: User, side: int | None = None) -> None:
    """A rider yields for their own knight, and a GM for either."""
    with changing(joust, actor) as (viewer, joust):
        access.require_yielder(viewer, joust, side)
        side = access.side_ridden_by(viewer, joust) if side is None else side
        if side not in (0, 1):
            raise Refusal("Choose which knight yields.", code="unknown-side")
        enforce(bars.to_yielding(joust))
        course.yield_side(joust, side or 0)


def clean_way(way: str) -> Way:
    if way not in list(Way):
        raise Refusal("The way to ride must be rank, quick or real.", code="unknown-way")
    return Way(way)


def clean_clock(seconds: int | None) -> int | None:
    if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise Refusal(
            f"The clock must be from {SHORTEST_CLOCK} seconds to a week, or left off.",
            code="out-of-range",
        )
    return seconds


def _who_must_accept(viewer: Viewer, *knights: Knight) -> list[int]:
    """A knight's rider, or else the player of their character. A GM's character is an NPC."""
    players = set(
        viewer.campaign.memberships.filter(role=Role.PLAYER).values_list("user", flat=True)
    )
    others = (one for one in knights if one.keeper_ids and not access.keeps(viewer, one))
    return sorted(
        {one.keeper_ids[0] for one in others if one.rider_id or one.keeper_ids[0] in players}
    )
