from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.actions import MoveAction
from campaigns.admin.owner import OneRowAdmin
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyInline, ReadOnlyRowAdmin, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User, name_of
from campaigns.paths import path_to
from matrix.models import Action, Game, Offer, OriginalRules, Problem, Remark, VetoRequest
from matrix.services import games, hosting, nudging, offering
from matrix.views import hosting as moves
from matrix.views import replaying, scenarios, world

_FIXED_AT_START = ["problem", "locations", "cast"]


class ProblemInline(ReadOnlyInline):
    model = Problem
    fields = ["text", "solved"]


class OfferInline(ReadOnlyInline):
    model = Offer
    verbose_name = "offer to the world"
    fields = readonly_fields = ("offered_by", "names", "ending")

    @admin.display(description="Elements")
    def names(self, row: Offer) -> str:
        return ", ".join(row.elements)


@admin.register(Game, site=gm_site)
class GameAdmin(CampaignRowAdmin[Game]):
    """A game that is added here is a draft, hosted by the GM who added it."""

    fields = [
        *("campaign", "host", "status", "title", "backstory"),
        *_FIXED_AT_START,
        *("element_cap", "enforce_length", "quiet_days", "stands_apart"),
    ]
    readonly_fields = ["status"]
    list_display = ["title", "status", "campaign", "host", "action_count", "last_post_at"]
    list_filter = ["status"]
    search_fields = ["title", "backstory", "problem"]
    inlines = [ProblemInline, OfferInline]
    help_texts = {
        "locations": "One on each line, as “The Mill: Its wheel turns the wrong way.”",
        "cast": "One on each line, as “Perrette @ The Mill: The miller's daughter.”",
    }
    actions = [
        MoveAction("start", scenarios.start, at_once=True),
        MoveAction("prompt", moves.prompt, "Ask what happens next", at_once=True),
        MoveAction("remind", moves.remind, "Remind the players", at_once=True),
        MoveAction("pose", moves.pose_problem, "Pose a problem"),
        MoveAction("waive", moves.waive_wait, "Waive the wait"),
        MoveAction("rename", moves.rename_element, "Rename an element"),
        MoveAction("close", moves.close),
        MoveAction("reopen", moves.reopen, at_once=True),
        MoveAction("offer", world.offer_story, "Offer it to the world"),
        MoveAction("accept_offer", world.accept_offer, "Accept its offer to the world"),
        MoveAction("decline_offer", world.decline_offer, "Turn its offer down"),
        MoveAction("again", replaying.play_again, "Play it again", makes=True),
        MoveAction("delete_draft", scenarios.delete_draft, "Delete the draft"),
    ]

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        is_closed = obj is not None and obj.is_closed
        return [*super().get_fields(request, obj), *["epilogue"] * is_closed]

    def get_inlines(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        if obj is None or obj.is_draft:
            return []
        return list(self.inlines) if hasattr(obj, "offer") else [ProblemInline]

    def site_pages(self, row: Game) -> dict[str, str]:
        names = {"Picture": "game_picture", "Map and pins": "game_map"}
        played = {} if row.is_draft else {"Book": "book", "Download the scenario": "scenario_file"}
        return {label: path_to(name, row.pk) for label, name in (names | played).items()}

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        host = [] if obj and obj.is_open else ["host"]
        scenario = _FIXED_AT_START if obj and not obj.is_draft else []
        return [*super().get_readonly_fields(request, obj), *host, *scenario]

    def save_through_service(self, row: Game, actor: User) -> Game:
        rules: dict[str, Any] = {
            "element_cap": row.element_cap,
            "enforce_length": row.enforce_length,
        }
        game = Game.objects.filter(pk=row.pk).first()
        if game is None:
            game = games.create_game(
                row.campaign, actor=actor, scenario=row.scenario, draft=True, **rules
            )
        elif game.is_draft:
            games.revise_draft(game, actor=actor, scenario=row.scenario, **rules)
        else:
            games.adjust_game(game, actor=actor, title=row.title, backstory=row.backstory, **rules)
        if row.epilogue != game.epilogue:
            games.correct_epilogue(game, actor=actor, epilogue=row.epilogue)
        if row.host and row.host != game.host:
            hosting.hand_over(game, actor=actor, host=row.host)
        nudging.set_quiet_days(game, actor=actor, days=row.quiet_days)
        offering.set_apart(game, actor=actor, stands_apart=row.stands_apart)
        return game


class VetoRequestInline(ReadOnlyInline):
    """M19: who asked is not among its fields."""

    model = VetoRequest
    fields = ["note", "answered"]


@admin.register(Action, site=gm_site)
class ActionAdmin(ReadOnlyRowAdmin[Action]):
    campaign_path = "game__campaign"
    fields = ["game", "author", "focus", "text", "status", "rolled", "veto_reason"]
    list_display = ["__str__", "status", "opening", "author", "rolled", "game"]
    list_filter = [own_filter("game"), "current", "vetoed"]
    list_select_related = ["post__author", "roll"]
    search_fields = ["post__text", "post__folded", "focus"]
    inlines = [VetoRequestInline]
    actions = [
        MoveAction("veto", moves.veto),
        MoveAction("let_stand", moves.decline_veto, "Let it stand", at_once=True),
    ]

    def author(self, row: Action) -> str:
        return name_of(row.post.author)

    @admin.display(description="Roll")
    def rolled(self, row: Action) -> str:
        return str(row.roll) if row.dice else self.get_empty_value_display()


@admin.register(Problem, site=gm_site)
class ProblemAdmin(ReadOnlyRowAdmin[Problem]):
    campaign_path = "game__campaign"
    fields = ["game", "text", "solved"]
    list_display = ["text", "solved", "game"]
    list_filter = [own_filter("game"), "solved"]
    actions = [MoveAction("solve", moves.solve_problem, "Mark it solved")]


@admin.register(Remark, site=gm_site)
class RemarkAdmin(ReadOnlyRowAdmin[Remark]):
    campaign_path = "game__campaign"
    fields = ["game", "author", "text", "created_at"]
    list_display = ["opening", "author", "game", "created_at"]
    list_filter = [own_filter("game")]
    search_fields = ["text", "folded"]
    actions = [MoveAction("remove", moves.remove_remark)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Remark]:
        return super().get_queryset(request).filter(kind=Remark.Kind.REMARK, removed=False)


admin.site.register(OriginalRules, OneRowAdmin)
