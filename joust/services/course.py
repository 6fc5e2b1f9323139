"""A joust from the deal to its end. Call these under the campaign's lock, with the move checked."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from django.utils import timezone

from campaigns.dice import fair_shuffle
from campaigns.services.announcing import announce
from campaigns.services.locking import bump
from joust.models import Joust
from joust.rules.cards import DECK
from joust.rules.hands import Way, draw_hand
from joust.rules.passes import PASSES
from joust.services import ledger
from joust.services.drawing import advance, schedule
from joust.services.renown import note_joust, show_in_session

Shuffle = Callable[[Sequence[str]], list[str]]
WATCHABLE_PACE = 3


def deal(joust: Joust, pace: int | None, shuffle: Shuffle = fair_shuffle) -> None:
    """Closes the bets. If a rider chooses, forced passes always play themselves."""
    joust.status, joust.dealt_at = Joust.Status.RIDING, timezone.now()
    if joust.way != Way.REAL:
        deck = iter(shuffle(DECK))
        hands = [draw_hand(joust.way, rank, deck) for rank in joust.ranks]
        joust.deal = {
            "hands": [hand.cards for hand in hands],
            "discards": [hand.discards for hand in hands],
            "deck": list(deck),
            "chosen": [None, None],
        }
        joust.pace = pace or (WATCHABLE_PACE if joust.choosers else None)
    wind(joust)


def wind(joust: Joust) -> None:
    """Sets when the site will next act on the joust, if it will."""
    seconds = joust.clock if joust.waiting_sides else joust.pace
    joust.due_at = timezone.now() + timedelta(seconds=seconds) if seconds else None


def ride_pass(joust: Joust) -> None:
    """Turns both cards. A side that has not chosen plays at random: late, if it had a choice."""
    late = joust.waiting_sides
    if len(joust.passes) < PASSES:
        cards = [joust.deal["chosen"][side] or joust.cards_left(side)[0] for side in (0, 1)]
    else:
        if len(joust.deal["deck"]) < 2:  # J11
            joust.deal["deck"] = fair_shuffle(DECK)
        cards, joust.deal["deck"] = joust.deal["deck"][:2], joust.deal["deck"][2:]
    joust.deal["chosen"] = [None, None]
    record_pass(joust, cards, late)


def record_pass(joust: Joust, cards: list[str], late: Sequence[int] = ()) -> None:
    joust.passes.append({"cards": cards, "late": list(late)})
    score = joust.score
    joust.first_points, joust.second_points = score.points
    wind(joust)
    if score.is_over:
        end(joust, joust.scoring.winner(joust.outcomes))


def end(joust: Joust, winning_side: int | None) -> None:
    joust.status, joust.winning_side = Joust.Status.FINISHED, winning_side
    joust.ended_at, joust.due_at = timezone.now(), None
    ledger.settle(joust)
    ledger.award_horses(joust)
    if not (joust.tournament and joust.tournament.is_exhibition):
        announce(joust.campaign_id, "joust", joust.pk)


def yield_side(joust: Joust, side: int) -> None:
    """J19: after the deal, a knight who withdraws loses, and the bets stand."""
    joust.yielded = True
    end(joust, 1 - side)


def save(joust: Joust) -> None:
    """Ends every move on a joust, and carries its tournament on."""
    joust.save()
    bump(joust)
    if joust.status == Joust.Status.FINISHED:
        note_joust(joust)
    if joust.ended_at or not joust.passes:
        show_in_session(joust)
    if joust.tournament:
        (advance if joust.ended_at else schedule)(joust.tournament)
