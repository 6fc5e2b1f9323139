from dataclasses import fields

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.site import CampaignRowAdmin, OwnCampaignFilter, gm_site
from campaigns.models import User
from campaigns.refusal import Refusal
from joust.models import Entrant, Joust, Knight, LedgerRow, Tournament
from joust.services import entries, knights, riding, tournaments, wagers

_TERMS = [field.name for field in fields(entries.Terms)]


@admin.register(Knight, site=gm_site)
class KnightAdmin(CampaignRowAdmin[Knight]):
    fields = ["campaign", "name", "rank", "character", "rider"]
    fixed_once_made = ["campaign"]
    list_display = ["name", "campaign", "rank", "rider"]
    list_filter = [OwnCampaignFilter, "rank"]
    list_select_related = ["campaign", "rider"]
    search_fields = ["name"]
    actions = ["delete"]

    def save_through_service(self, row: Knight, actor: User) -> Knight:
        particulars = knights.Particulars(row.name, row.rank, row.character, row.rider)
        if row.pk:
            return knights.update_knight(row, actor=actor, particulars=particulars)
        return knights.create_knight(row.campaign, actor=actor, particulars=particulars)

    @admin.action(description="Delete")
    def delete(self, request: HttpRequest, rows: QuerySet[Knight]) -> None:
        self.call_for_each(request, rows, knights.delete_knight)


@admin.register(Tournament, site=gm_site)
class TournamentAdmin(CampaignRowAdmin[Tournament]):
    readonly_fields = ["status", "champion"]
    fields = ["campaign", *_TERMS, *readonly_fields]
    fixed_once_made = ["campaign"]
    list_display = ["name", "campaign", "format", "status", "champion"]
    list_filter = [OwnCampaignFilter, "status"]
    list_select_related = ["campaign", "champion"]
    search_fields = ["name"]
    actions = ["start", "ride"]

    def save_through_service(self, row: Tournament, actor: User) -> Tournament | None:
        terms = entries.Terms(**{name: getattr(row, name) for name in _TERMS})
        if row.pk is None:
            return entries.create_tournament(row.campaign, actor=actor, terms=terms)
        entries.update_tournament(row, actor=actor, terms=terms)
        return None

    @admin.action(description="Start")
    def start(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self.call_for_each(request, rows, tournaments.start_tournament)

    @admin.action(description="Ride all the jousts that need no player")
    def ride(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self.call_for_each(request, rows, tournaments.ride_tournament)


@admin.register(Entrant, site=gm_site)
class EntrantAdmin(CampaignRowAdmin[Entrant]):
    campaign_path = "tournament__campaign"
    fields = ["tournament", "knight"]
    list_display = ["knight", "tournament", "seed", "withdrawn", "place"]
    list_filter = [OwnCampaignFilter]
    search_fields = ["knight__name", "tournament__name"]
    actions = ["withdraw"]
    can_edit = False

    def save_through_service(self, row: Entrant, actor: User) -> Entrant:
        entries.enter_knights(row.tournament, actor=actor, knight_ids=[row.knight_id])
        return row.tournament.entrants.get(knight=row.knight)

    @admin.action(description="Withdraw")
    def withdraw(self, request: HttpRequest, rows: QuerySet[Entrant]) -> None:
        self.call_for_each(request, rows, tournaments.withdraw)


@admin.register(Joust, site=gm_site)
class JoustAdmin(CampaignRowAdmin[Joust]):
    """J13: the deal is not among its fields."""

    can_add = False
    fields = [
        "tournament",
        "label",
        "way",
        "first",
        "second",
        "status",
        "first_points",
        "second_points",
    ]
    list_display = ["__str__", "tournament", "label", "status", "first_points", "second_points"]
    list_filter = [OwnCampaignFilter, "status"]
    list_select_related = ["first", "second", "tournament"]
    search_fields = ["first__name", "second__name"]
    actions = ["deal"]
    can_edit = False

    @admin.action(description="Close the bets and ride")
    def deal(self, request: HttpRequest, rows: QuerySet[Joust]) -> None:
        self.call_for_each(request, rows, riding.deal_joust)


@admin.register(LedgerRow, site=gm_site)
class LedgerAdmin(CampaignRowAdmin[LedgerRow]):
    """Adding a row grants coins. No row is ever changed."""

    fields = ["campaign", "user", "amount", "note"]
    list_display = ["__str__", "user", "campaign", "created_at"]
    list_filter = [OwnCampaignFilter, "kind"]
    list_select_related = ["user", "campaign"]
    can_edit = False

    def save_through_service(self, row: LedgerRow, actor: User) -> LedgerRow:
        if row.user is None:
            raise Refusal("Choose the member who gets the coins.")
        return wagers.grant_coins(
            row.campaign, actor=actor, user=row.user, amount=row.amount, note=row.note
        )
