"""Tournaments, knights, jousts and their scoring."""

from dataclasses import fields

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from campaigns.admin.actions import MoveAction, preset
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyRowAdmin, RowInline, own_filter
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
    initial = {"seeding": Tournament.Seeding.LOT}
    help_texts = {
        "clock": "Leave it empty for no limit.",
        "rounds": "If empty, 3 for up to 8 knights, 4 for up to 16, and so on.",
        "groups": "If empty, enough for about four knights in each.",
        "advance": "If empty, 2.",
    }
    actions = [
        MoveAction("fill", holding.fill, "Fill the field"),
        MoveAction("start", holding.start, at_once=True),
        MoveAction("undo_start", holding.undo_start, "Undo the start"),
        MoveAction("deal_round", holding.deal_round, "Deal the whole round", at_once=True),
        MoveAction("ride", holding.ride, "Ride all that need no player", at_once=True),
        MoveAction("pace", holding.pace, "Let it run by itself"),
        preset("pause", holding.pace, "Pause after this joust", fits=lambda row: row.pace, pace=""),
        preset(
            "make_watch_link",
            holding.watch_link,
            "Make a watch link",
            fits=lambda row: not row.watch_token,
            on="1",
        ),
        preset(
            "revoke_watch_link",
            holding.watch_link,
            "Revoke the watch link",
            fits=lambda row: row.watch_token,
            on="",
        ),
        preset(
            "open_stands",
            stands.switch,
            "Open the stands",
            fits=lambda row: not open_stands_of(row),
            on="1",
        ),
        MoveAction("delete", holding.delete),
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
    actions = [MoveAction("delete", delete_knight)]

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
        MoveAction("reseed", holding.reseed, "Change the seed"),
        MoveAction("substitute", holding.substitute),
        MoveAction("withdraw", holding.withdraw),
    ]

    def save_through_service(self, row: Entrant, actor: User) -> Entrant:
        entries.enter_knights(row.tournament, actor=actor, knight_ids=[row.knight_id])
        return row.tournament.entrants.get(knight=row.knight)


@admin.register(Joust, site=gm_site)
class JoustAdmin(ReadOnlyRowAdmin[Joust]):
    """J13: the deal is not among its fields."""

    fields = ["tournament", "label", "way", "first", "second", "status", "cards", "result"]
    list_display = ["__str__", "tournament", "label", "status", "result"]
    list_filter = [own_filter("tournament"), "status"]
    list_select_related = ["first", "second"]
    search_fields = ["first__name", "second__name"]
    actions = [
        preset("deal", riding.deal, "Close the bets and ride", by_hand=""),
        MoveAction("close_bets", wagers.close_bets, "Close it to bets"),
        MoveAction("cancel", riding.cancel, "Call it off"),
        MoveAction("correct", riding.correct, "Correct the last pass"),
        MoveAction("annul", riding.annul),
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
    fields = list_display = ("campaign", *Scoring._fields)

    def save_through_service(self, row: HouseScoring, actor: User) -> HouseScoring:
        set_scoring(row.campaign, actor=actor, scoring=row.scoring)
        return HouseScoring.of(row.campaign)
