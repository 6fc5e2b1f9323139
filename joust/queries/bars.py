"""Why a move cannot be made as things stand, if it cannot. Services and offers both ask here.

None of them makes a query. `number` is the pass that a form was showing.
"""

from campaigns.access import Viewer
from campaigns.refusal import Refusal, conflict, forbidden
from joust import access
from joust.models import Joust, Stands, Tournament
from joust.queries.stands import open_stands_of
from joust.rules.hands import Way

Status = Joust.Status
_WHY_NOT = {
    Status.CHALLENGED: ("This joust has not been accepted yet.", "not-accepted"),
    Status.PENDING: ("The cards have not been dealt yet.", "not-dealt"),
    Status.RIDING: ("The cards have already been dealt.", "already-dealt"),
}


def unless_in(joust: Joust, *allowed: str) -> Refusal | None:
    sentence, code = _WHY_NOT.get(Status(joust.status), ("This joust is over.", "joust-over"))
    return None if joust.status in allowed else conflict(sentence, code)


def to_accepting(joust: Joust, user_id: int) -> Refusal | None:
    if joust.status != Status.CHALLENGED or user_id not in joust.awaiting:
        return conflict("This joust is not waiting for you to accept it.", "not-awaited")
    return None


def to_cancelling(joust: Joust) -> Refusal | None:
    return _unless_friendly(joust) or unless_in(joust, Status.CHALLENGED, Status.PENDING)


def to_yielding(joust: Joust) -> Refusal | None:
    return _unless_friendly(joust) or unless_in(joust, Status.RIDING)


def to_dealing(joust: Joust) -> Refusal | None:
    return unless_in(joust, Status.PENDING)


def to_calling(viewer: Viewer, joust: Joust, number: int | None = None) -> Refusal | None:
    if bar := _unless_due(joust, number):
        return bar
    if joust.way == Way.REAL:
        sentence = "This joust is ridden with real cards, so a GM enters each pass."
        return conflict(sentence, "real-cards")
    if joust.waiting_sides and not viewer.is_gm:
        sentence = "A rider has yet to choose. Only a GM can play a card for them."
        return conflict(sentence, "rider-choosing")
    return None


def to_playing(viewer: Viewer, joust: Joust, number: int | None = None) -> Refusal | None:
    if bar := _unless_due(joust, number):
        return bar
    if access.side_ridden_by(viewer, joust) not in joust.waiting_sides:
        return conflict("You have no card to choose in this pass. A choice is final.", "no-choice")
    return None


def to_entering_cards(joust: Joust, number: int | None = None) -> Refusal | None:
    if joust.way != Way.REAL:
        sentence = "The site deals this joust, so its cards cannot be entered by hand."
        return conflict(sentence, "not-real-cards")
    return _unless_due(joust, number)


def to_taking_back(joust: Joust, number: int | None = None) -> Refusal | None:
    if joust.way != Way.REAL:
        return conflict("Only cards that were entered by hand can be taken back.", "not-real-cards")
    if bar := unless_in(joust, Status.RIDING):
        return bar
    if number not in (None, len(joust.passes) + 1):
        sentence = "The passes have changed since you looked. Check them, and try again."
        return conflict(sentence, "wrong-pass")
    return None if joust.passes else conflict("No pass has been ridden yet.", "no-pass")


def to_correcting(joust: Joust) -> Refusal | None:
    if joust.way != Way.REAL:
        return conflict("Only cards that were entered by hand can be corrected.", "not-real-cards")
    if joust.status != Status.FINISHED or joust.yielded:
        return conflict("No pass has ended this joust.", "nothing-to-correct")
    return None


def to_annulling(joust: Joust) -> Refusal | None:
    if joust.status not in (Status.RIDING, Status.FINISHED):
        sentence = "Only a joust that has been dealt, and still stands, can be annulled."
        return conflict(sentence, "nothing-to-annul")
    return None


def to_betting(joust: Joust) -> Refusal | None:
    if joust.status == Status.CHALLENGED:
        return conflict("Bets open once it is accepted.", "not-accepted")
    if joust.status == Status.PENDING and joust.closed_to_bets and joust.has_no_fair_odds:
        sentence = (
            "An unhorsing ends this joust, so a rider's choices sway it, and it takes no bets."
        )
        return conflict(sentence, "bets-closed")
    return None if joust.takes_bets else conflict("Bets on this joust have closed.", "bets-closed")


def to_closing_bets(joust: Joust) -> Refusal | None:
    return unless_in(joust, Status.CHALLENGED, Status.PENDING)


def to_pacing(tournament: Tournament, *, pauses: bool = False) -> Refusal | None:
    if tournament.status != Tournament.Status.RUNNING:
        return conflict("Only a tournament that is under way can run by itself.", "not-under-way")
    if tournament.way == Way.REAL and not pauses:
        sentence = "With real cards, a GM enters each pass, so it cannot run by itself."
        return conflict(sentence, "real-cards")
    return None


def to_dealing_a_round(tournament: Tournament) -> Refusal | None:
    if tournament.status != Tournament.Status.RUNNING:
        return conflict("This tournament is not under way.", "not-under-way")
    return one_at_a_time() if open_stands_of(tournament) else None


def one_at_a_time() -> Refusal:
    """S3."""
    return conflict("With the stands open, jousts are dealt one at a time.", "one-at-a-time")


def to_ruling_stands(tournament: Tournament) -> Refusal | None:
    if not hasattr(tournament, "stands"):
        return conflict("This tournament's stands have never been opened.", "no-stands")
    return None


def to_taking_a_seat(stands: Stands) -> Refusal | None:
    tournament = stands.tournament
    if tournament.status == Tournament.Status.FINISHED and not tournament.is_exhibition:
        return conflict("This tournament is over.", "tournament-over")
    if stands.gate_shut:
        return forbidden("The gate is shut to newcomers.", "gate-shut")
    return None


def to_withdrawing(tournament: Tournament) -> Refusal | None:
    if tournament.status == Tournament.Status.FINISHED:
        sentence = "This tournament has finished, so there is nothing to withdraw from."
        return conflict(sentence, "tournament-over")
    return None


def _unless_friendly(joust: Joust) -> Refusal | None:
    sentence = "This joust is part of a tournament. Withdraw the knight from that instead."
    return conflict(sentence, "not-a-friendly") if joust.tournament_id else None


def _unless_due(joust: Joust, number: int | None) -> Refusal | None:
    if bar := unless_in(joust, Status.RIDING):
        return bar
    if number not in (None, len(joust.passes) + 1):
        return conflict(f"Pass {number} has already been ridden.", "wrong-pass")
    return None
