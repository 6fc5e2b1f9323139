"""Tournaments, knights and jousts."""

from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.actions import ServiceAction, reason
from campaigns.admin.rows import CampaignRowAdmin, OwnCampaignFilter, RowInline, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User
from joust.models import Entrant, Joust, Knight, Tournament
from joust.services import entries, knights, riding, tournaments

_TERMS = [field.name for field in fields(entries.Terms)]


class EntrantInline(RowInline):
    model = Entrant
    fields = ["knight", "seed", "withdrawn", "place"]
    readonly_fields = ["seed", "withdrawn", "place"]
    autocomplete_fields = ["knight"]
    can_edit = False
    delete_through_service = staticmethod(tournaments.withdraw)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).select_related("knight")

    def has_add_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return obj is None or obj.takes_entries

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return self.has_add_permission(request, obj)


def _takes_entries(tournament: Tournament) -> bool:
    return tournament.takes_entries


def _is_running(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.RUNNING


@admin.register(Tournament, site=gm_site)
class TournamentAdmin(CampaignRowAdmin[Tournament]):
    readonly_fields = ["status", "champion"]
    fields = ["campaign", *_TERMS, *readonly_fields]
    fixed_once_made = ["campaign"]
    list_display = ["name", "campaign", "format", "status", "champion"]
    list_filter = [OwnCampaignFilter, "status", "format"]
    list_select_related = ["campaign", "champion"]
    search_fields = ["name"]
    inlines = [EntrantInline]
    actions = [
        ServiceAction(
            "fill",
            "Fill the field",
            entries.fill_field,
            fits=_takes_entries,
            lead="The site invents as many knights as it takes.",
            ask={"size": forms.IntegerField(label="Knights in all", initial=8)},
        ),
        ServiceAction("start", "Start", tournaments.start_tournament, fits=_takes_entries),
        ServiceAction(
            "ride", "Ride all that need no player", tournaments.ride_tournament, fits=_is_running
        ),
        ServiceAction(
            "pace",
            "Let it run by itself, or pause",
            tournaments.set_pace,
            fits=_is_running,
            lead="It deals joust after joust, and waits for riders. Leave this empty to pause.",
            ask={"pace": forms.IntegerField(label="Seconds a pass", initial=3, required=False)},
        ),
        ServiceAction(
            "delete",
            "Delete",
            entries.delete_tournament,
            fits=_takes_entries,
            lead="Its knights stay.",
        ),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        fixed = [] if obj is None or obj.takes_entries else entries.FIXED_AT_START
        return [*super().get_readonly_fields(request, obj), *fixed]

    def save_through_service(self, row: Tournament, actor: User) -> Tournament | None:
        terms = entries.Terms(**{name: getattr(row, name) for name in _TERMS})
        if row.pk is None:
            return entries.create_tournament(row.campaign, actor=actor, terms=terms)
        entries.update_tournament(row, actor=actor, terms=terms)
        return None


@admin.register(Knight, site=gm_site)
class KnightAdmin(CampaignRowAdmin[Knight]):
    fields = ["campaign", "name", "rank", "character", "rider"]
    fixed_once_made = ["campaign"]
    autocomplete_fields = ["character"]
    list_display = ["name", "campaign", "rank", "character", "rider"]
    list_filter = [OwnCampaignFilter, "rank"]
    list_select_related = ["campaign", "character", "rider"]
    ordering = ["sort_key", "pk"]
    search_fields = ["name"]
    actions = [
        ServiceAction("delete", "Delete", knights.delete_knight, lead="This cannot be undone.")
    ]

    def save_through_service(self, row: Knight, actor: User) -> Knight:
        particulars = knights.Particulars(row.name, row.rank, row.character, row.rider)
        if row.pk:
            return knights.update_knight(row, actor=actor, particulars=particulars)
        return knights.create_knight(row.campaign, actor=actor, particulars=particulars)


@admin.register(Entrant, site=gm_site)
class EntrantAdmin(CampaignRowAdmin[Entrant]):
    campaign_path = "tournament__campaign"
    can_edit = False
    autocomplete_fields = ["tournament", "knight"]
    list_display = ["knight", "tournament", "seed", "withdrawn", "place"]
    list_filter = [OwnCampaignFilter, own_filter("tournament"), "withdrawn"]
    ordering = ["-tournament", "seed"]
    search_fields = ["knight__name", "tournament__name"]
    actions = [
        ServiceAction(
            "reseed",
            "Change the seed",
            entries.reseed,
            fits=lambda entrant: entrant.tournament.takes_entries,
            lead="The others move to make room.",
            ask={"seed": forms.IntegerField()},
        ),
        ServiceAction(
            "withdraw",
            "Withdraw",
            tournaments.withdraw,
            fits=lambda entrant: not (entrant.withdrawn or entrant.place),
            lead="Once the tournament has started, this gives walkovers and cannot be undone.",
        ),
    ]

    def get_fields(self, request: HttpRequest, obj: Entrant | None = None) -> list[Any]:
        return ["tournament", "knight", *(["seed", "withdrawn", "place"] if obj else [])]

    def save_through_service(self, row: Entrant, actor: User) -> Entrant:
        entries.enter_knights(row.tournament, actor=actor, knight_ids=[row.knight_id])
        return row.tournament.entrants.get(knight=row.knight)


@admin.register(Joust, site=gm_site)
class JoustAdmin(CampaignRowAdmin[Joust]):
    """J13: the deal is not among its fields."""

    can_add = can_edit = False
    fields = ["tournament", "label", "way", "first", "second", "status", "cards", "result"]
    list_display = ["__str__", "tournament", "label", "status", "result"]
    list_filter = [OwnCampaignFilter, own_filter("tournament"), "status"]
    list_select_related = ["first", "second", "tournament"]
    search_fields = ["first__name", "second__name"]
    actions = [
        ServiceAction(
            "deal",
            "Close the bets and ride",
            riding.deal_joust,
            fits=lambda joust: joust.status == Joust.Status.PENDING,
        ),
        ServiceAction(
            "annul",
            "Annul",
            riding.annul_joust,
            fits=lambda joust: joust.status in (Joust.Status.RIDING, Joust.Status.FINISHED),
            lead="Wagers and horses are reversed. A friendly is not ridden again. "
            "A tournament's joust is, unless a knight has withdrawn.",
            ask={"reason": reason()},
        ),
    ]

    @admin.display(description="Cards shown")
    def cards(self, row: Joust) -> str:
        return "; ".join(" against ".join(one["cards"]) for one in row.passes)

    @admin.display(description="Score")
    def result(self, row: Joust) -> str:
        if row.yielded:
            return f"{row.yielder} yielded"
        if row.decliner:
            return f"{row.decliner} declined"
        score = f"{row.first_points}–{row.second_points}"
        return score if row.passes else self.get_empty_value_display()
