import secrets

from django.db import transaction
from django.utils import timezone

from campaigns.archive import Row
from campaigns.importing.document import PEOPLE
from campaigns.importing.hooks import Arrival
from campaigns.models import Campaign, User
from campaigns.text.names import nickname_key
from joust.models import Book, HouseScoring, Joust, Knight, LedgerRow, Tournament
from joust.queries.jousts import unended
from joust.rules.hands import Way
from joust.services import course
from joust.services.drawing import advance, schedule
from joust.services.scoring import set_scoring

Status = Joust.Status


def _find_session(row: Row, arrival: Arrival) -> None:
    row["session"] = arrival.ids["sessions"].get(row.get("session", 0))


def _amend_joust(joust: Row, arrival: Arrival) -> None:
    _find_session(joust, arrival)
    hands, discards = joust.pop("hands", None), joust.pop("discards", None)
    if hands:
        joust["deal"] = {"hands": hands, "discards": discards or [[], []], "deck": []}
    joust["awaiting"] = [arrival.ids[PEOPLE][pk] for pk in joust.get("awaiting", ())]
    was_dealt = joust.get("status") in (Status.RIDING, Status.FINISHED, Status.ANNULLED)
    joust["dealt_at"] = (
        (joust.get("dealt_at") or joust.get("created_at") or timezone.now()) if was_dealt else None
    )


def _amend_stands(stands: Row, arrival: Arrival) -> None:
    """No guest's cookie could find its way here."""
    stands["is_open"] = False


def _amend_guest(guest: Row, arrival: Arrival) -> None:
    guest["nickname_key"] = nickname_key(guest["nickname"])
    guest["digest"] = secrets.token_hex(16)


AMEND = {
    "tournaments": _find_session,
    "jousts": _amend_joust,
    "stands": _amend_stands,
    "guests": _amend_guest,
}


def finish(arrival: Arrival) -> None:
    campaign = arrival.campaign
    if not arrival.document.value("takes_wagers", bool, b"true"):
        Book.objects.create(campaign=campaign, is_open=False)
    for joust in campaign.jousts.filter(status=Status.CHALLENGED, awaiting=[]):
        _find_who_must_accept(joust)
    for joust in campaign.jousts.filter(status=Status.RIDING).exclude(way=Way.REAL):
        _deal_again(joust)
        arrival.notes.append(f"{joust} had hands in play, so it is dealt again. Its bets stand.")
        arrival.rest()
    for tournament in campaign.tournaments.all():
        with transaction.atomic():
            (advance if tournament.status == Tournament.Status.RUNNING else schedule)(tournament)
        arrival.rest()


def _find_who_must_accept(joust: Joust) -> None:
    """An archive of 0.1.0 does not say."""
    keepers = (knight.keeper_ids for knight in joust.knights)
    joust.awaiting = sorted({ids[0] for ids in keepers if ids and joust.started_by_id not in ids})
    joust.status = Status.CHALLENGED if joust.awaiting else Status.PENDING
    joust.save()


def _deal_again(joust: Joust) -> None:
    """J13 keeps its hands out of the archive. No clock runs until someone next moves."""
    joust.passes, joust.first_points, joust.second_points = [], 0, 0
    course.deal(joust, None)
    joust.due_at = None
    joust.save()


def claimed(campaign: Campaign, stand_in: User, user: User) -> None:
    """J14, J16: nobody comes to ride both sides, or to have two opening purses."""
    openings = campaign.ledger.filter(kind=LedgerRow.Kind.OPENING)
    if openings.filter(user=user).exists():
        openings.filter(user=stand_in).delete()
    both = (stand_in, user)
    unended(campaign.jousts.filter(first_rider__in=both, second_rider__in=both)).update(
        second_rider=None
    )
    for joust in campaign.jousts.filter(status=Status.CHALLENGED):
        joust.awaiting = sorted({user.pk if pk == stand_in.pk else pk for pk in joust.awaiting})
        joust.save()


def copy_knights(source: Campaign, campaign: Campaign, gm: User) -> None:
    """Each is the same character, if the world has come too. The site rides them all."""
    people = dict(campaign.characters.values_list("name", "pk"))
    Knight.objects.bulk_create(
        Knight(campaign=campaign, name=name, rank=rank, arms=arms, character_id=people.get(person))
        for name, rank, arms, person in source.knights.values_list(
            "name", "rank", "arms", "character__name"
        )
    )


def copy_scoring(source: Campaign, campaign: Campaign, gm: User) -> None:
    set_scoring(campaign, actor=gm, scoring=HouseScoring.of(source).scoring)
