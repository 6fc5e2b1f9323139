from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from advancement.models import Argument, Entry, GameSession, Hook, Pick, Prompt
from advancement.queries.arguments import TO_JUDGE
from advancement.rules.arguments import Status
from advancement.rules.prompts import Phase
from advancement.services import chronicle, hooks, prompts, sessions
from advancement.views import arguing, judging, running
from advancement.views.chronicle import delete_entry
from advancement.views.hooks import delete_hook, plan_hook, start_story
from campaigns.admin.actions import MoveAction, preset
from campaigns.admin.rows import CampaignRowAdmin, ReadOnlyRowAdmin, RowInline, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User
from campaigns.paths import path_to


class PickInline(RowInline):
    model = Pick
    verbose_name = "prompt"
    verbose_name_plural = "prompts that it asks"
    fields = ["prompt", "phase"]
    can_edit = False

    @classmethod
    def save_through_service(cls, row: Pick, actor: User) -> None:
        picks = [*row.session.picks.values_list("prompt", "phase"), (row.prompt_id, row.phase)]
        sessions.pick_prompts(row.session, actor=actor, picks=picks)

    @staticmethod
    def delete_through_service(row: Pick, actor: User) -> None:
        picks = list(row.session.picks.exclude(pk=row.pk).values_list("prompt", "phase"))
        sessions.pick_prompts(row.session, actor=actor, picks=picks)


def _move_to(phase: Phase) -> MoveAction:
    name, label, move = f"move_to_{phase}", f"Move to: {phase.label}", running.change_phase
    return preset(name, move, label, fits=lambda row: row.phase != phase, phase=phase)


@admin.register(GameSession, site=gm_site)
class SessionAdmin(CampaignRowAdmin[GameSession]):
    """A new one starts with the last one's prompts, so its own can be changed once it is saved."""

    fields = ["campaign", "number", "title", "starts_at", "phase", "notes"]
    readonly_fields = ["phase"]
    list_display = ["__str__", "phase", "starts_at", "campaign"]
    list_filter = ["phase"]
    search_fields = ["title", "notes", "=number"]
    inlines = [PickInline]
    actions = [
        *map(_move_to, Phase),
        MoveAction("remind", running.remind, "Remind the players", at_once=True),
        MoveAction("delete", running.delete_session),
    ]

    @property
    def help_texts(self) -> dict[str, str]:  # type: ignore[override]
        return {
            "number": "Leave it empty for the next.",
            "starts_at": f"In {timezone.get_current_timezone_name()}. Your profile sets the zone.",
        }

    def get_inlines(self, request: HttpRequest, obj: GameSession | None = None) -> list[Any]:
        return list(self.inlines) if obj else []

    def site_pages(self, row: GameSession) -> dict[str, str]:
        return {
            "Judging queue": path_to("judging_queue", row.pk),
            "Brief": path_to("brief", row.pk),
            "Record a past session": path_to("record_session", row.campaign.slug),
        }

    def save_through_service(self, row: GameSession, actor: User) -> GameSession:
        billing = sessions.Billing(row.title, row.number, row.starts_at, row.time_zone)
        notes = row.notes
        if row.pk:
            sessions.update_session(row, actor=actor, billing=billing)
        else:
            row = sessions.create_session(row.campaign, actor=actor, billing=billing)
        sessions.write_notes(row, actor=actor, notes=notes)
        return row


def _verdict(argument: Argument) -> str:
    result = argument.status.label.lower()
    return f"“{argument}” needed {argument.target}, and the die shows {argument.die}: {result}."


class WaitingFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(Status.WAITING, "Waiting to be judged")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Argument]) -> QuerySet[Argument]:
        return queryset.filter(TO_JUDGE) if self.value() == Status.WAITING else queryset


@admin.register(Argument, site=gm_site)
class ArgumentAdmin(ReadOnlyRowAdmin[Argument]):
    campaign_path = "pick__session__campaign"
    fields = ["game_session", "question", "speaker", "text", "because", "state", "target", "die"]
    list_display = ["opening", "speaker", "state", "target", "die", "game_session"]
    list_filter = [WaitingFilter, own_filter("pick__session"), "pick__kind"]
    list_select_related = ["pick__session", "author", "character"]
    search_fields = ["text", "folded", "pick__session__title"]
    actions = [
        MoveAction("judge", judging.judge),
        MoveAction("send_back", judging.send_back),
        MoveAction(
            "roll",
            arguing.roll,
            "Roll for the player",
            fixed=lambda row: {"die": ""},
            outcome=_verdict,
        ),
        MoveAction("correct_die", judging.correct_die, "Correct the die"),
        MoveAction("make_hook", judging.make_hook, "Make a hook of it"),
        MoveAction("strike", judging.strike),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Argument]:
        return super().get_queryset(request).filter(withdrawn=False)

    def game_session(self, row: Argument) -> str:
        return str(row.pick.session)

    @admin.display(description="Prompt")
    def question(self, row: Argument) -> str:
        return row.pick.text

    @admin.display(description="Status")
    def state(self, row: Argument) -> str:
        return row.status.label


@admin.register(Prompt, site=gm_site)
class PromptAdmin(CampaignRowAdmin[Prompt]):
    fields = ["campaign", "text", "kind", "phase", "retired"]
    list_display = ["text", "campaign", "kind", "phase", "retired"]
    list_filter = ["kind", "phase", "retired"]
    ordering = ["pk"]
    search_fields = ["text"]

    def save_through_service(self, row: Prompt, actor: User) -> Prompt:
        values: dict[str, Any] = {"text": row.text, "kind": row.kind, "phase": row.phase}
        made = row if row.pk else prompts.add_prompt(row.campaign, actor=actor, **values)
        return prompts.update_prompt(made, actor=actor, retired=row.retired, **values)


@admin.register(Hook, site=gm_site)
class HookAdmin(CampaignRowAdmin[Hook]):
    fields = ["campaign", "text", "session", "status"]
    readonly_fields = ["status"]
    list_display = ["__str__", "campaign", "status", "session"]
    list_filter = ["status", own_filter("session")]
    search_fields = ["text"]
    actions = [
        MoveAction(
            "use",
            plan_hook,
            "Mark as used",
            at_once=True,
            fixed=lambda hook: {"session": hook.session_id or "", "used": "on"},
            fits=lambda hook: not hook.used,
        ),
        MoveAction("story", start_story, "Start a story from it", makes=True),
        MoveAction("delete", delete_hook),
    ]

    def save_through_service(self, row: Hook, actor: User) -> Hook:
        if row.pk is None:
            return hooks.add_hook(row.campaign, actor=actor, text=row.text, session=row.session)
        return hooks.update_hook(
            row, actor=actor, text=row.text, session=row.session, used=row.used
        )


@admin.register(Entry, site=gm_site)
class EntryAdmin(CampaignRowAdmin[Entry]):
    fields = ["campaign", "text", "kind", "session", "character", "contact"]
    list_display = ["__str__", "campaign", "kind", "session", "character"]
    list_filter = ["kind", own_filter("session"), own_filter("character")]
    search_fields = ["text", "folded", "character__name"]
    actions = [MoveAction("delete", delete_entry)]

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return obj is None or obj.argument_id is None

    def save_through_service(self, row: Entry, actor: User) -> Entry:
        writing = chronicle.Writing(row.text, row.kind, row.session, row.character, row.contact)
        if row.pk:
            return chronicle.update_entry(row, actor=actor, writing=writing)
        return chronicle.add_entry(row.campaign, actor=actor, writing=writing)
