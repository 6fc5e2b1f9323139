"""What people do to a joust once its knights are known."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from campaigns import limits
from campaigns.access import Viewer
from campaigns.dice import fair_shuffle
from campaigns.models import User
from campaigns.refusal import Refusal, conflict, enforce, require_warned
from campaigns.services.announcing import amend_announcements
from campaigns.services.locking import locked
from campaigns.text import clean_text
from joust import access
from joust.models import Joust
from joust.queries import bars, warnings
from joust.rules.cards import card_name, clean_card
from joust.services import course, ledger
from joust.services.drawing import close_unridden, reopen

Status = Joust.Status


@contextmanager
def changing(joust: Joust, actor: User | None) -> Iterator[tuple[Viewer, Joust]]:
    """The joust as it is under the lock. It is saved at the end."""
    with locked(joust.campaign_id, actor) as viewer:
        joust = access.joust_by_id.get_or_404(joust.pk)
        yield viewer, joust
        course.save(joust)


def require_status(joust: Joust, *allowed: str) -> None:
    enforce(bars.unless_in(joust, *allowed))


def deal_joust(
    joust: Joust, *, actor: User, by_hand: bool = False, shuffle: course.Shuffle = fair_shuffle
) -> None:
    """Closes the bets. The passes run at a watchable pace, unless they are called `by_hand`."""
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        enforce(bars.to_dealing(joust))
        course.deal(joust, None if by_hand else course.WATCHABLE_PACE, shuffle)


def call_pass(joust: Joust, *, actor: User, number: int | None = None) -> None:
    """Calls a pass that needs no choice. From a GM, it also plays for a late rider (J15)."""
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        enforce(bars.to_calling(viewer, joust, number))
        course.ride_pass(joust)


def let_run(joust: Joust, *, actor: User) -> None:
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        require_status(joust, Status.RIDING)
        if joust.is_called_by_hand:
            joust.pace = course.WATCHABLE_PACE
            course.wind(joust)


def play_card(joust: Joust, *, actor: User, card: str, number: int | None = None) -> None:
    """J12, J13. `number` is the pass that the rider was choosing for."""
    with changing(joust, actor) as (viewer, joust):
        access.require_rider(viewer, joust)
        enforce(bars.to_playing(viewer, joust, number))
        side = joust.rider_ids.index(actor.pk)
        if (card := clean_card(card)) not in joust.cards_left(side):
            raise Refusal("That card is not in your hand.", code="not-in-hand")
        joust.deal["chosen"][side] = card
        if not joust.waiting_sides:
            course.ride_pass(joust)


def enter_cards(
    joust: Joust, *, actor: User, cards: tuple[str, str], number: int | None = None
) -> None:
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        enforce(bars.to_entering_cards(joust, number))
        pair = [clean_card(card) for card in cards]
        shown = joust.shown_since_shuffle
        for index, card in enumerate(pair):
            if card in shown + pair[:index]:
                raise Refusal(
                    f"The {card_name(card)} cannot be shown twice from one deck.", code="card-shown"
                )
        course.record_pass(joust, pair)


def take_back_pass(joust: Joust, *, actor: User, number: int | None = None) -> None:
    """For real cards that were mistapped. `number` is the pass that is due, as when entering."""
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        enforce(bars.to_taking_back(joust, number))
        joust.passes.pop()
        joust.first_points, joust.second_points = joust.score.points


def close_to_bets(joust: Joust, *, actor: User) -> None:
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        enforce(bars.to_closing_bets(joust))
        joust.closed_to_bets = True


def annul_joust(
    joust: Joust, *, actor: User, reason: str, warned: Collection[str] | None = None
) -> None:
    """T7. In a tournament, its match is opened again, as a new joust."""
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        enforce(bars.to_annulling(joust))
        joust.annul_reason = clean_text(reason, "The reason", limits.NOTE_CHARACTERS)
        later = warnings.jousts_following(joust)
        if dealt := next((one for one in later if one.dealt_at), None):
            raise conflict(
                f"{dealt} ({dealt.label}) depends on this joust. Annul that first.",
                code="has-dependents",
            )
        require_warned(warnings.of_annulling(joust), warned, "What this would do has changed")
        for one in later:
            close_unridden(one, Status.CANCELLED)
        if joust.tournament:
            reopen(joust.tournament)
        ledger.reverse(joust)
        amend_announcements(joust.campaign_id, "joust", [joust.pk])
        joust.due_at = None
        close_unridden(joust, Status.ANNULLED, joust.winning_side)
