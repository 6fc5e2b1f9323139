"""What people do to a joust once its knights are known."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404

from campaigns import limits
from campaigns.access import Viewer
from campaigns.dice import fair_shuffle
from campaigns.models import User
from campaigns.refusal import Refusal, conflict, forbidden, require_warned
from campaigns.services.announcing import amend_announcements
from campaigns.services.locking import locked
from campaigns.text import clean_text
from joust import access
from joust.models import Joust
from joust.queries import warnings
from joust.rules.cards import card_name, clean_card
from joust.rules.hands import Way
from joust.services import course, ledger
from joust.services.drawing import close_unridden, reopen

Status = Joust.Status
_WHY_NOT = {
    Status.CHALLENGED: "This joust has not been accepted yet.",
    Status.PENDING: "The cards have not been dealt yet.",
    Status.RIDING: "The cards have already been dealt.",
}


@contextmanager
def changing(joust: Joust, actor: User | None) -> Iterator[tuple[Viewer, Joust]]:
    """The joust as it is under the lock. It is saved at the end."""
    with locked(joust.campaign_id, actor) as viewer:
        joust = get_object_or_404(access.jousts_in_full(), pk=joust.pk)
        yield viewer, joust
        course.save(joust)


def require_status(joust: Joust, *allowed: str) -> None:
    if joust.status not in allowed:
        raise conflict(_WHY_NOT.get(Status(joust.status), "This joust is over."))


def deal_joust(
    joust: Joust, *, actor: User, by_hand: bool = False, shuffle: course.Shuffle = fair_shuffle
) -> None:
    """Closes the bets. The passes run at a watchable pace, unless they are called `by_hand`."""
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        require_status(joust, Status.PENDING)
        course.deal(joust, None if by_hand else course.WATCHABLE_PACE, shuffle)


def call_pass(joust: Joust, *, actor: User, number: int | None = None) -> None:
    """Calls a pass that needs no choice. From a GM, it also plays for a late rider (J15)."""
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        _require_pass(joust, number)
        if joust.way == Way.REAL:
            raise conflict("This joust is ridden with real cards, so a GM enters each pass.")
        if joust.waiting_sides and not viewer.is_gm:
            raise conflict("A rider has yet to choose. Only a GM can play a card for them.")
        course.ride_pass(joust)


def let_run(joust: Joust, *, actor: User) -> None:
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        require_status(joust, Status.RIDING)
        if joust.pace is None and joust.way != Way.REAL:
            joust.pace = course.WATCHABLE_PACE
            course.wind(joust)


def play_card(joust: Joust, *, actor: User, card: str, number: int | None = None) -> None:
    """J12, J13. `number` is the pass that the rider was choosing for."""
    with changing(joust, actor) as (viewer, joust):
        side = access.side_ridden_by(viewer, joust)
        if side is None:
            raise forbidden("Only a knight's rider plays their cards.")
        _require_pass(joust, number)
        if side not in joust.waiting_sides:
            raise conflict("You have no card to choose in this pass. A choice is final.")
        if (card := clean_card(card)) not in joust.cards_left(side):
            raise Refusal("That card is not in your hand.")
        joust.deal["chosen"][side] = card
        if not joust.waiting_sides:
            course.ride_pass(joust)


def enter_cards(
    joust: Joust, *, actor: User, cards: tuple[str, str], number: int | None = None
) -> None:
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        if joust.way != Way.REAL:
            raise conflict("The site deals this joust, so its cards cannot be entered by hand.")
        _require_pass(joust, number)
        pair = [clean_card(card) for card in cards]
        shown = joust.shown_since_shuffle
        for index, card in enumerate(pair):
            if card in shown + pair[:index]:
                raise Refusal(f"The {card_name(card)} cannot be shown twice from one deck.")
        course.record_pass(joust, pair)


def take_back_pass(joust: Joust, *, actor: User, number: int | None = None) -> None:
    """For real cards that were mistapped. `number` is the pass that is due, as when entering."""
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        if joust.way != Way.REAL:
            raise conflict("Only cards that were entered by hand can be taken back.")
        require_status(joust, Status.RIDING)
        if number not in (None, len(joust.passes) + 1):
            raise conflict("The passes have changed since you looked. Check them, and try again.")
        if not joust.passes:
            raise conflict("No pass has been ridden yet.")
        joust.passes.pop()
        joust.first_points, joust.second_points = joust.score.points


def close_to_bets(joust: Joust, *, actor: User) -> None:
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        require_status(joust, Status.CHALLENGED, Status.PENDING)
        joust.closed_to_bets = True


def annul_joust(
    joust: Joust, *, actor: User, reason: str, warned: Collection[str] | None = None
) -> None:
    """T7. In a tournament, its match is opened again, as a new joust."""
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        if joust.status not in (Status.RIDING, Status.FINISHED):
            raise conflict("Only a joust that has been dealt, and still stands, can be annulled.")
        joust.annul_reason = clean_text(reason, "The reason", limits.NOTE_CHARACTERS)
        later = warnings.jousts_following(joust)
        if dealt := next((one for one in later if one.dealt_at), None):
            raise conflict(f"{dealt} ({dealt.label}) depends on this joust. Annul that first.")
        require_warned(warnings.of_annulling(joust), warned, "What this would do has changed")
        for one in later:
            close_unridden(one, Status.CANCELLED)
        if joust.tournament:
            reopen(joust.tournament)
        ledger.reverse(joust)
        amend_announcements(joust.campaign_id, "joust", [joust.pk])
        joust.due_at = None
        close_unridden(joust, Status.ANNULLED, joust.winning_side)


def _require_pass(joust: Joust, number: int | None) -> None:
    require_status(joust, Status.RIDING)
    if number not in (None, len(joust.passes) + 1):
        raise conflict(f"Pass {number} has already been ridden.")
