"""What people do to a joust once its knights are known."""

from collections.abc import Collection, Iterable, Iterator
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
from joust.queries.draws import draw_of
from joust.queries.jousts import is_riding
from joust.queries.knights import withdrawn_from
from joust.queries.stands import open_stands_of
from joust.rules.cards import card_name, clean_card
from joust.services import course, ledger, renown
from joust.services.drawing import close_unridden, pair_next_round, reopen

Status = Joust.Status


@contextmanager
def changing(joust: Joust, actor: User | None) -> Iterator[tuple[Viewer, Joust]]:
    """The joust as it is under the lock. It is saved at the end."""
    with locked(joust.campaign_id, actor) as viewer:
        joust = access.joust_by_id.get_or_404(joust.pk)
        yield viewer, joust
        course.save(joust)
    pair_next_round(joust.tournament)


def require_status(joust: Joust, *allowed: str) -> None:
    enforce(bars.unless_in(joust, *allowed))


def deal_joust(
    joust: Joust, *, actor: User, by_hand: bool = False, shuffle: course.Shuffle = fair_shuffle
) -> None:
    """Closes the bets. The passes run at a watchable pace, unless they are called `by_hand`."""
    with changing(joust, actor) as (viewer, joust):
        access.require_caller(viewer, joust)
        enforce(bars.to_dealing(joust))
        if joust.tournament and open_stands_of(joust.tournament) and is_riding(joust.tournament):
            raise bars.one_at_a_time()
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
        reason = clean_text(reason, "The reason", limits.NOTE_CHARACTERS)
        _annul(joust, reason, warnings.of_annulling(joust), warned)


def correct_last_pass(joust: Joust, *, actor: User, warned: Collection[str] | None = None) -> Joust:
    """Annuls it, and returns a new joust that waits for that pass, with the same bets."""
    with changing(joust, actor) as (viewer, joust):
        viewer.require_gm()
        enforce(bars.to_correcting(joust))
        if joust.tournament_id and (gone := withdrawn_from(joust)):
            raise conflict(f"{gone[0]} has withdrawn, so it cannot go on.", code="withdrawn")
        _annul(joust, "Its last pass was entered wrongly.", warnings.of_correcting(joust), warned)
        again = Joust.objects.get(pk=joust.pk)
        again.pk, again.version, again.status = None, 0, Status.RIDING
        again.annul_reason, again.winning_side, again.ended_at = "", None, None
        again.passes.pop()
        again.first_points, again.second_points = again.score.points
        again.save(force_insert=True)
        ledger.lay_again(joust, again)
        return again


def _annul(
    joust: Joust, reason: str, at_stake: Iterable[str], warned: Collection[str] | None
) -> None:
    later = warnings.jousts_following(joust)
    if dealt := next((one for one in later if one.dealt_at), None):
        raise conflict(
            f"{dealt} ({dealt.label}) depends on this joust. Annul that first.",
            code="has-dependents",
        )
    require_warned(at_stake, warned, "What this would do has changed")
    if joust.tournament:
        _, kept = draw_of(joust.tournament).following(joust.match)
        del joust.tournament.pairings[kept:]
        reopen(joust.tournament)
    ledger.reverse(joust)
    renown.forget_joust(joust)
    for one in later:
        close_unridden(one, Status.CANCELLED)
    amend_announcements(joust.campaign_id, "joust", [joust.pk])
    joust.annul_reason, joust.due_at = reason, None
    close_unridden(joust, Status.ANNULLED, joust.winning_side)
