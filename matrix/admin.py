from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.site import CampaignRowAdmin, OwnCampaignFilter, gm_site
from campaigns.models import User
from matrix.models import Game, OriginalRules
from matrix.services import games

_FIXED_AT_START = ["problem", "locations", "cast"]


@admin.register(Game, site=gm_site)
class GameAdmin(CampaignRowAdmin[Game]):
    """A game that is added here is a draft, hosted by the GM who added it."""

    fields = [
        *("campaign", "host", "status", "title", "backstory"),
        *_FIXED_AT_START,
        *("element_cap", "enforce_length"),
    ]
    list_display = ["title", "campaign", "host", "status", "action_count", "last_post_at"]
    list_filter = [OwnCampaignFilter, "status"]
    list_select_related = ["campaign", "host"]
    search_fields = ["title"]
    actions = ["start", "close", "reopen", "delete_draft"]

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        if obj is None:
            return ["host", "status"]
        return ["campaign", "host", "status", *([] if obj.is_draft else _FIXED_AT_START)]

    def save_through_service(self, row: Game, actor: User) -> Game | None:
        rules: dict[str, Any] = {
            "element_cap": row.element_cap,
            "enforce_length": row.enforce_length,
        }
        if row.pk is None:
            return games.create_game(
                row.campaign, actor=actor, scenario=row.scenario, draft=True, **rules
            )
        if row.is_draft:
            games.revise_draft(row, actor=actor, scenario=row.scenario, **rules)
        else:
            games.adjust_game(row, actor=actor, title=row.title, backstory=row.backstory, **rules)
        return None

    @admin.action(description="Start")
    def start(self, request: HttpRequest, rows: QuerySet[Game]) -> None:
        self.call_for_each(request, rows, games.start_game)

    @admin.action(description="Close")
    def close(self, request: HttpRequest, rows: QuerySet[Game]) -> None:
        self.call_for_each(request, rows, games.close_game)

    @admin.action(description="Reopen")
    def reopen(self, request: HttpRequest, rows: QuerySet[Game]) -> None:
        self.call_for_each(request, rows, games.reopen_game)

    @admin.action(description="Delete drafts")
    def delete_draft(self, request: HttpRequest, rows: QuerySet[Game]) -> None:
        self.call_for_each(request, rows, games.delete_draft)


@admin.register(OriginalRules)
class OriginalRulesAdmin(admin.ModelAdmin[OriginalRules]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not OriginalRules.objects.exists()
