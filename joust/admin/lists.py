"""Tournaments, knights, jousts and their scoring."""

from dataclasses import fields
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from campaigns.admin.actions import MoveAction
from campaigns.admin.rows import CampaignRowAdmin, RowInline, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User
from campaigns.paths import path_to
from joust.models import Entrant, HouseScoring, Joust, Knight, Tournament
from joust.queries.stands import open_stands_of
from joust.rules.passes import Scoring
from joust.services import entries, knights, tournaments
from joust.services.scoring import set_scoring
from joust.views import riding, stands, wagers
from joust.views import tournaments as holding
from joust.views.knights import delete_knight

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


@admin.register(Tournament, site=gm_site)
class TournamentAdmin(CampaignRowAdmin[Tournament]):
    readonly_fields = ["status", "points", "champion"]
    fields = ["campaign", *_TERMS, *readonly_fields]
    list_display = ["name", "campaign", "format", "status", "champion"]
    list_filter = ["status", "format"]
    search_fields = ["name"]
    inlines = [EntrantInline]
    actions = [
        MoveAction("fill", "Fill the field", holding.fill),
        MoveAction("start", "Start", holding.start, at_once=True),
        MoveAction("undo_start", "Undo the start", holding.undo_start),
        MoveAction("deal_round", "Deal the whole round", holding.deal_round, at_once=True),
        MoveAction("ride", "Ride all that need no player", holding.ride, at_once=True),
        MoveAction("pace", "Let it run by itself", holding.pace),
        MoveAction(
            "pause",
            "Pause after this joust",
            holding.pace,
            at_once=True,
            fixed=lambda tournament: {"pace": ""},
            fits=lambda tournament: tournament.pace,
        ),
        MoveAction(
            "make_watch_link",
            "Make a watch link",
            holding.watch_link,
            at_once=True,
            fixed=lambda tournament: {"on": "1"},
            fits=lambda tournament: not tournament.watch_token,
        ),
        MoveAction(
            "revoke_watch_link",
            "Revoke the watch link",
            holding.watch_link,
            at_once=True,
            fixed=lambda tournament: {"on": ""},
            fits=lambda tournament: tournament.watch_token,
        ),
        MoveAction(
            "open_stands",
            "Open the stands",
            stands.switch,
            at_once=True,
            fixed=lambda tournament: {"on": "1"},
            fits=lambda tournament: not open_stands_of(tournament),
        ),
        MoveAction("delete", "Delete", holding.delete),
    ]

    def site_pages(self, row: Tournament) -> dict[str, str]:
        names = {"Big screen": "big_screen", "Guests and overlays": "guests"}
        if row.takes_entries:
            names = {"Enter a roster": "enter_roster", "Seed by hand": "order_seeds"} | names
        pages = {label: path_to(name, row.pk) for label, name in names.items()}
        if row.watch_token:
            pages["Watch link"] = path_to("watch", row.watch_token)
        return pages

    @admin.display(description="Scoring")
    def points(self, row: Tournament) -> str:
        """It takes the campaign's when it starts."""
        return capfirst(str((HouseScoring.of(row.campaign) if row.takes_entries else row).scoring))

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        hints = {
            "clock": "Leave it empty for no limit.",
            "rounds": "If empty, 3 for up to 8 knights, 4 for up to 16, and so on.",
            "groups": "If empty, enough for about four knights in each.",
            "advance": "If empty, 2.",
        }
        return super().get_form(request, *args, **kwargs, help_texts=hints)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"seeding": Tournament.Seeding.LOT, **super().get_changeform_initial_data(request)}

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
    autocomplete_fields = ["character"]
    list_display = ["name", "campaign", "rank", "character", "rider"]
    list_filter = ["rank"]
    ordering = ["sort_key", "pk"]
    search_fields = ["name"]
    actions = [MoveAction("delete", "Delete", delete_knight)]

    def save_through_service(self, row: Knight, actor: User) -> Knight:
        particulars = knights.Particulars(row.name, row.rank, row.character, row.rider)
        if row.pk:
            return knights.update_knight(row, actor=actor, particulars=particulars)
        return knights.create_knight(row.campaign, actor=actor, particulars=particulars)


@admin.register(Entrant, site=gm_site)
class EntrantAdmin(CampaignRowAdmin[Entrant]):
    campaign_path = "tournament__campaign"
    can_edit = False
    readonly_fields = ["seed", "withdrawn", "place"]
    fields = ["tournament", "knight", *readonly_fields]
    autocomplete_fields = ["tournament", "knight"]
    list_display = ["knight", "tournament", "seed", "withdrawn", "place"]
    list_filter = [own_filter("tournament"), "withdrawn"]
    ordering = ["-tournament", "seed"]
    search_fields = ["knight__name", "tournament__name"]
    actions = [
        MoveAction("reseed", "Change the seed", holding.reseed),
        MoveAction("substitute", "Substitute", holding.substitute),
        MoveAction("withdraw", "Withdraw", holding.withdraw),
    ]

    def save_through_service(self, row: Entrant, actor: User) -> Entrant:
        entries.enter_knights(row.tournament, actor=actor, knight_ids=[row.knight_id])
        return row.tournament.entrants.get(knight=row.knight)


@admin.register(Joust, site=gm_site)
class JoustAdmin(CampaignRowAdmin[Joust]):
    """J13: the deal is not among its fields."""

    can_add = can_edit = False
    fields = ["tournament", "label", "way", "first", "second", "status", "cards", "result"]
    list_display = ["__str__", "tournament", "label", "status", "result"]
    list_filter = [own_filter("tournament"), "status"]
    list_select_related = ["first", "second"]
    search_fields = ["first__name", "second__name"]
    actions = [
        MoveAction(
            "deal",
            "Close the bets and ride",
            riding.deal,
            at_once=True,
            fixed=lambda joust: {"by_hand": ""},
        ),
        MoveAction("close_bets", "Close it to bets", wagers.close_bets),
        MoveAction("cancel", "Call it off", riding.cancel),
        MoveAction("correct", "Correct the last pass", riding.correct),
        MoveAction("annul", "Annul", riding.annul),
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


@admin.register(HouseScoring, site=gm_site)
class HouseScoringAdmin(CampaignRowAdmin[HouseScoring]):
    fields = ["campaign", *Scoring._fields]
    list_display = ["campaign", *Scoring._fields]

    def save_through_service(self, row: HouseScoring, actor: User) -> HouseScoring:
        set_scoring(row.campaign, actor=actor, scoring=row.scoring)
        return HouseScoring.of(row.campaign)
