from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import Truncator

from advancement.models import Argument, Entry, GameSession, Hook, Pick, Prompt
from advancement.queries.arguments import would_lapse
from advancement.queries.consequences import what_stays
from advancement.rules import arguments as rules
from advancement.rules.odds import LADDER
from advancement.rules.prompts import Phase
from advancement.services import chronicle, deciding, hooks, prompts, sessions
from campaigns import prose
from campaigns.admin.actions import ServiceAction, reason
from campaigns.admin.rows import CampaignRowAdmin, OwnCampaignFilter, RowInline, own_filter
from campaigns.admin.site import gm_site
from campaigns.models import User

_FOR_GOOD = "This cannot be undone."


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


def _move_to(phase: Phase) -> ServiceAction:
    return ServiceAction(
        f"move_to_{phase}",
        f"Move to: {phase.label}",
        partial(sessions.move_to_phase, phase=phase),
        fits=lambda session: session.phase != phase,
        ask={"confirm": forms.BooleanField(label="Let unrolled arguments lapse", required=False)},
        at_stake=lambda session: {
            one.pk: f"Would lapse: {one.speaker}, {Truncator(prose.plain(one.text)).chars(80)}"
            for one in would_lapse(session).select_related("author", "character")
        },
    )


@admin.register(GameSession, site=gm_site)
class SessionAdmin(CampaignRowAdmin[GameSession]):
    """A new one starts with the last one's prompts, so its own can be changed once it is saved."""

    fields = ["campaign", "number", "title", "starts_at", "phase", "notes"]
    readonly_fields = ["phase"]
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "phase", "starts_at", "campaign"]
    list_filter = [OwnCampaignFilter, "phase"]
    list_select_related = ["campaign"]
    search_fields = ["title", "notes"]
    inlines = [PickInline]
    actions = [
        *map(_move_to, Phase),
        ServiceAction("delete", "Delete", sessions.delete_session, lead=_FOR_GOOD),
    ]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        hints = {
            "number": "Leave it empty for the next.",
            "starts_at": f"In {timezone.get_current_timezone_name()}. Your profile sets the zone.",
        }
        return super().get_form(request, *args, **kwargs, help_texts=hints)

    def get_inlines(self, request: HttpRequest, obj: GameSession | None = None) -> list[Any]:
        return list(self.inlines) if obj else []

    def save_through_service(self, row: GameSession, actor: User) -> GameSession:
        billing = sessions.Billing(row.title, row.number, row.starts_at, row.time_zone)
        notes = row.notes
        if row.pk:
            sessions.update_session(row, actor=actor, billing=billing)
        else:
            row = sessions.create_session(row.campaign, actor=actor, billing=billing)
        sessions.write_notes(row, actor=actor, notes=notes)
        return row


def _changed_in(argument: Argument) -> int:
    return argument.changed_in


def _is_undecided(argument: Argument) -> bool:
    return not rules.bar_to_changing(argument.state)


@admin.register(Argument, site=gm_site)
class ArgumentAdmin(CampaignRowAdmin[Argument]):
    campaign_path = "pick__session__campaign"
    can_add = can_edit = False
    fields = ["game_session", "question", "speaker", "text", "because", "state", "target", "die"]
    list_display = ["speaker", "state", "target", "die", "opening", "game_session"]
    list_filter = [OwnCampaignFilter, own_filter("pick__session"), "pick__kind"]
    list_select_related = ["pick__session", "author", "character"]
    search_fields = ["text", "folded"]
    actions = [
        ServiceAction(
            "judge",
            "Judge",
            deciding.judge_argument,
            fits=_is_undecided,
            lead=", ".join(f"{rung.label} {rung.target}" for rung in LADDER) + ".",
            ask={"target": forms.IntegerField(label="Target, from 1 to 20")},
            version=_changed_in,
        ),
        ServiceAction(
            "send_back",
            "Send back",
            deciding.send_back,
            fits=_is_undecided,
            lead="Its author can then edit it.",
            ask={"note": reason("Note, which only its author and the GMs will see")},
            version=_changed_in,
        ),
        ServiceAction(
            "roll",
            "Roll for the player",
            deciding.roll_argument,
            fits=lambda argument: not rules.bar_to_rolling(argument.state),
            lead="The site rolls, and the result is final.",
            version=_changed_in,
            outcome=lambda argument: (
                f"“{argument}” needed {argument.target}, and the die shows {argument.die}: "
                f"{argument.status.label.lower()}."
            ),
        ),
        ServiceAction(
            "strike",
            "Strike",
            deciding.strike_argument,
            fits=lambda argument: not argument.struck,
            lead="Its text is hidden. What it put into the world goes, but for a hook or a "
            "contact that someone has worked on since.",
            ask={"reason": reason()},
            outcome=what_stays,
            version=_changed_in,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Argument]:
        return super().get_queryset(request).filter(withdrawn=False)

    def game_session(self, row: Argument) -> str:
        return str(row.pick.session)

    @admin.display(description="Prompt")
    def question(self, row: Argument) -> str:
        return row.pick.text

    @admin.display(description="Text")
    def opening(self, row: Argument) -> str:
        return Truncator(prose.plain(row.text)).chars(90)

    @admin.display(description="Status")
    def state(self, row: Argument) -> str:
        return row.status.label


@admin.register(Prompt, site=gm_site)
class PromptAdmin(CampaignRowAdmin[Prompt]):
    fields = ["campaign", "text", "kind", "phase", "retired"]
    fixed_once_made = ["campaign"]
    list_display = ["text", "campaign", "kind", "phase", "retired"]
    list_filter = [OwnCampaignFilter, "kind", "phase", "retired"]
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
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "campaign", "status", "session"]
    list_filter = [OwnCampaignFilter, "status", own_filter("session")]
    list_select_related = ["campaign", "session"]
    search_fields = ["text"]
    actions = [
        ServiceAction(
            "use",
            "Mark as used",
            lambda hook, actor: hooks.update_hook(
                hook, actor=actor, session=hook.session, used=True
            ),
            fits=lambda hook: not hook.used,
        ),
        ServiceAction("delete", "Delete", hooks.delete_hook, lead=_FOR_GOOD),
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
    fixed_once_made = ["campaign"]
    list_display = ["__str__", "campaign", "kind", "session", "character"]
    list_filter = [OwnCampaignFilter, "kind", own_filter("session"), own_filter("character")]
    list_select_related = ["campaign", "session", "character"]
    search_fields = ["text", "folded"]
    actions = [
        ServiceAction(
            "delete",
            "Delete",
            chronicle.delete_entry,
            fits=lambda entry: entry.argument_id is None,
            lead=_FOR_GOOD,
        )
    ]

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return obj is None or obj.argument_id is None

    def save_through_service(self, row: Entry, actor: User) -> Entry:
        writing = chronicle.Writing(row.text, row.kind, row.session, row.character, row.contact)
        if row.pk:
            return chronicle.update_entry(row, actor=actor, writing=writing)
        return chronicle.add_entry(row.campaign, actor=actor, writing=writing)
