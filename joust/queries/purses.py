from collections import Counter
from typing import Any

from django.db.models import QuerySet, Sum

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.models import Campaign, Role, User
from joust.models import Book, LedgerRow

OPENING_COINS = 100


@Compiled
def _closed_book(campaign_id: int) -> QuerySet[Any, tuple[int]]:
    return Book.objects.filter(campaign=campaign_id, is_open=False).values_list("pk")


def takes_wagers(campaign: Campaign) -> bool:
    return not _closed_book(campaign.pk)


def offers_wagers(viewer: Viewer) -> bool:
    """As `takes_wagers`, but read once for a whole page."""
    book: Book | None = getattr(viewer.campaign, "book", None)
    return book is None or book.is_open


@Compiled
def _winnings(campaign_id: int, user_id: int) -> QuerySet[Any, tuple[int]]:
    rows = LedgerRow.objects.filter(campaign=campaign_id, user=user_id)
    moved = rows.exclude(kind=LedgerRow.Kind.OPENING).values("user")
    return moved.annotate(total=Sum("amount")).values_list("total")


def purse(campaign: Campaign, user: User) -> int:
    """A purse's opening row is written with its first other row, and counted either way."""
    return OPENING_COINS + sum(int(total) for (total,) in _winnings(campaign.pk, user.pk))


def bettors(campaign: Campaign) -> QuerySet[User]:
    """J18: every member but the GMs."""
    members = campaign.memberships.exclude(role=Role.GM)
    return User.objects.filter(memberships__in=members).order_by("sort_key", "pk")


def leaderboard(viewer: Viewer) -> list[tuple[User, int]]:
    rows = viewer.campaign.ledger.exclude(kind=LedgerRow.Kind.OPENING)
    totals = Counter(dict(rows.values_list("user").annotate(Sum("amount"))))
    purses = [(user, OPENING_COINS + totals[user.pk]) for user in bettors(viewer.campaign)]
    return sorted(purses, key=lambda pair: -pair[1])


def ledger(viewer: Viewer) -> QuerySet[LedgerRow]:
    """A GM keeps the whole book. Anyone else sees their own rows."""
    rows = viewer.campaign.ledger.select_related("user", "bet__joust__first", "bet__joust__second")
    if not viewer.has_gm_role:
        rows = rows.filter(user=viewer.user) if viewer.user else rows.none()
    return rows.order_by("-pk")
