from collections import Counter

from django.db.models import QuerySet, Sum

from campaigns.access import Viewer
from campaigns.models import Campaign, Role, User
from joust.models import Book, LedgerRow

OPENING_COINS = 100


def takes_wagers(campaign: Campaign) -> bool:
    return not Book.objects.filter(campaign=campaign, is_open=False).exists()


def offers_wagers(viewer: Viewer) -> bool:
    """As `takes_wagers`, but read once for a whole page."""
    book: Book | None = getattr(viewer.campaign, "book", None)
    return book is None or book.is_open


def purse(campaign: Campaign, user: User) -> int:
    """A purse's opening row is written with its first other row, and counted either way."""
    rows = campaign.ledger.filter(user=user).exclude(kind=LedgerRow.Kind.OPENING)
    return OPENING_COINS + int(rows.aggregate(total=Sum("amount", default=0))["total"])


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
