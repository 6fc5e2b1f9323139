from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from advancement.models import Argument, Entry, GameSession, Hook, Prompt
from advancement.rules.prompts import Phase
from advancement.services import chronicle, deciding, hooks, prompts, sessions
from campaigns.admin.site import CampaignRowAdmin, OwnCampaignFilter, gm_site
from campaigns.models import User


@admin.register(Prompt, site=gm_site)
class PromptAdmin(CampaignRowAdmin[Prompt]):
    fields = ["campaign", "text", "kind", "phase", "retired"]
    fixed_once_made = ["campaign"]
    list_display = ["text", "campaign", "kind", "phase", "retired"]
    list_filter = [OwnCampaignFilter, "kind", "phase"]
    search_fields = ["text"]

    def save_through_service(self, row: Prompt, actor: User) -> Prompt:
        values: dict[str, Any] = {"text": row.text, "kind": row.kind, "phase": row.phase}
        made = row if row.pk else prompts.add_prompt(row.campaign, actor=actor, **values)
        return prompts.update_prompt(made, actor=actor, retired=row.retired, **values)


def _move_to(phase: Phase) -> Any:
    @admin.action(description=f"Move to: {phase.label}")
    def move(self: "SessionAdmin", request: HttpRequest, rows: QuerySet[GameSession]) -> None:
        self.call_for_each(request, rows, partial(sessions.move_to_phase, phase=phase))

    move.__name__ = f"move_to_{phase}"
    return move


@admin.register(GameSession, site=gm_site)
class SessionAdmin(CampaignRowAdmin[GameSession]):
    fields = ["campaign", "number", "title", "starts_at", "phase", "notes"]
    readonly_fields = ["phase"]
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "campaign", "starts_at", "phase"]
    list_filter = [OwnCampaignFilter, "phase"]
    search_fields = ["title"]
    actions = [_move_to(phase) for phase in Phase]

    def save_through_service(self, row: GameSession, actor: User) -> GameSession:
        billing = sessions.Billing(row.title, row.number, row.starts_at, row.time_zone)
        notes = row.notes
        if row.pk:
            sessions.update_session(row, actor=actor, billing=billing)
        else:
            row = sessions.create_session(row.campaign, actor=actor, billing=billing)
        sessions.write_notes(row, actor=actor, notes=notes)
        return row


@admin.register(Argument, site=gm_site)
class ArgumentAdmin(CampaignRowAdmin[Argument]):
    campaign_path = "pick__session__campaign"
    can_add = False
    readonly_fields = ["pick", "speaker", "text", "because", "status", "die"]
    fields = [*readonly_fields, "target"]
    list_display = ["__str__", "pick", "target", "die", "status"]
    list_filter = [OwnCampaignFilter]
    list_select_related = ["pick", "author", "character"]
    search_fields = ["text"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Argument]:
        return super().get_queryset(request).filter(withdrawn=False)

    def save_through_service(self, row: Argument, actor: User) -> None:
        deciding.judge_argument(row, actor=actor, target="" if row.target is None else row.target)


@admin.register(Hook, site=gm_site)
class HookAdmin(CampaignRowAdmin[Hook]):
    fields = ["campaign", "text", "session", "status"]
    readonly_fields = ["status"]
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "campaign", "status", "session"]
    list_filter = [OwnCampaignFilter, "status"]
    list_select_related = ["campaign", "session"]
    search_fields = ["text"]
    actions = ["use", "delete"]

    def save_through_service(self, row: Hook, actor: User) -> Hook:
        if row.pk is None:
            return hooks.add_hook(row.campaign, actor=actor, text=row.text, session=row.session)
        used = row.status == Hook.Status.USED
        return hooks.update_hook(row, actor=actor, text=row.text, session=row.session, used=used)

    @admin.action(description="Mark as used")
    def use(self, request: HttpRequest, rows: QuerySet[Hook]) -> None:
        def mark(hook: Hook, actor: User) -> None:
            hooks.update_hook(hook, actor=actor, session=hook.session, used=True)

        self.call_for_each(request, rows, mark)

    @admin.action(description="Delete")
    def delete(self, request: HttpRequest, rows: QuerySet[Hook]) -> None:
        self.call_for_each(request, rows, hooks.delete_hook)


@admin.register(Entry, site=gm_site)
class EntryAdmin(CampaignRowAdmin[Entry]):
    fields = ["campaign", "text", "kind", "session", "character", "contact"]
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "campaign", "kind", "session", "character"]
    list_filter = [OwnCampaignFilter, "kind"]
    list_select_related = ["campaign", "session", "character"]
    search_fields = ["text"]
    actions = ["delete"]

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return obj is None or obj.argument_id is None

    def save_through_service(self, row: Entry, actor: User) -> Entry:
        writing = chronicle.Writing(row.text, row.kind, row.session, row.character, row.contact)
        if row.pk:
            return chronicle.update_entry(row, actor=actor, writing=writing)
        return chronicle.add_entry(row.campaign, actor=actor, writing=writing)

    @admin.action(description="Delete")
    def delete(self, request: HttpRequest, rows: QuerySet[Entry]) -> None:
        self.call_for_each(request, rows, chronicle.delete_entry)
