from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.http import HttpRequest

from campaigns.admin.actions import MoveAction
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyRowAdmin, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import Role, User
from joust.models import Book, LedgerRow, Purse
from joust.queries.purses import OPENING_COINS
from joust.services import wagers
from joust.views.wagers import grant


@admin.register(Purse, site=gm_site)
class PurseAdmin(ReadOnlyRowAdmin[Purse]):
    fields = list_display = ("user", "campaign", "coins")
    search_fields = ["user__username", "user__display_name"]
    actions = [
        MoveAction(
            "grant",
            grant,
            "Grant coins",
            of=lambda purse: purse.campaign,
            fixed=lambda purse: {"user": purse.user_id},
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Purse]:
        rows = LedgerRow.objects.filter(campaign=OuterRef("campaign"), user=OuterRef("user"))
        total = rows.values("user").annotate(total=Sum("amount")).values("total")
        bettors = super().get_queryset(request).exclude(role=Role.GM)
        return bettors.annotate(total=Subquery(total))

    @admin.display(ordering="total")
    def coins(self, row: Any) -> int:
        return OPENING_COINS if row.total is None else int(row.total)


@admin.register(LedgerRow, site=gm_site)
class LedgerAdmin(ReadOnlyRowAdmin[LedgerRow]):
    fields = ["campaign", "user", "occasion", "amount", "note", "created_at"]
    list_display = ["occasion", "amount", "user", "note", "campaign", "created_at"]
    list_filter = ["kind", own_filter("user")]
    list_select_related = ["bet__joust"]
    search_fields = ["note", "user__username", "user__display_name"]

    @admin.display(description="Kind", ordering="kind")
    def occasion(self, row: LedgerRow) -> str:
        return row.occasion


@admin.register(Book, site=gm_site)
class BookAdmin(CampaignRowAdmin[Book]):
    fields = list_display = ("campaign", "is_open")

    def save_through_service(self, row: Book, actor: User) -> Book:
        wagers.set_wagers(row.campaign, actor=actor, is_open=row.is_open)
        return Book.objects.get(campaign=row.campaign)
