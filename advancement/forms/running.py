"""The GM's forms."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from advancement.models import Entry, GameSession
from advancement.models.sessions import ARGUING_PHASE_CHOICES, KIND_CHOICES, PHASE_CHOICES
from advancement.queries.world import WORLD_EVENTS
from advancement.rules.prompts import ARGUING_PHASES, DESTINATIONS, Phase
from advancement.services.chronicle import Writing
from advancement.services.sessions import Billing
from campaigns.forms.base import Line, MoveForm, Text, Warned
from campaigns.forms.profile import zone_choices
from campaigns.models import Campaign, Contact

_ENTRY_KINDS = list(Entry._meta.get_field("kind").choices or ())


def _session_field(campaign: Campaign, label: str, empty: str) -> forms.Field:
    sessions = campaign.game_sessions.order_by("-number")
    return forms.ModelChoiceField(sessions, label=label, required=False, empty_label=empty)


def _character_field(campaign: Campaign, empty: str) -> forms.Field:
    characters = campaign.characters.all()
    return forms.ModelChoiceField(characters, label="Character", required=False, empty_label=empty)


class SessionForm(MoveForm):
    title = Line("Title", "Optional.")
    date = forms.DateTimeField(
        label="Date and time",
        help_text="Optional. Everyone sees it in their own time zone.",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    time_zone = forms.ChoiceField(
        label="Which is in the time of",
        required=False,
        choices=zone_choices,
        widget=forms.Select({"data-zone-of": "date"}),
    )
    number = forms.IntegerField(
        label="Number", help_text="Leave it empty for the next.", required=False
    )

    together = [("date", "time_zone")]

    def _clean_fields(self) -> None:
        """The date is read in the zone that was chosen beside it."""
        zone = self["time_zone"].value()
        is_known = zone in dict(zone_choices())
        with timezone.override(zone if is_known else timezone.get_current_timezone()):
            super()._clean_fields()  # type: ignore[misc]

    def billing(self) -> Billing:
        values = self.values("title", "number", "time_zone")
        return Billing(starts_at=self.cleaned_data["date"], **values)


def billing_of(session: GameSession) -> dict[str, Any]:
    zone = (session.starts_at and session.time_zone) or timezone.get_current_timezone_name()
    date = session.starts_at and timezone.make_naive(session.starts_at, ZoneInfo(zone))
    return {"title": session.title, "number": session.number, "date": date, "time_zone": zone}


class PhaseForm(MoveForm):
    phase = forms.ChoiceField(label="Phase", choices=PHASE_CHOICES, widget=forms.RadioSelect)
    confirm = forms.BooleanField(required=False, widget=forms.HiddenInput)
    warned = Warned()


def _picked_in(session: GameSession) -> dict[str, list[int]]:
    picks = list(session.picks.values_list("prompt", "phase"))
    return {one.value: [pk for pk, phase in picks if phase == one] for one in ARGUING_PHASES}


class PicksForm(MoveForm):
    def __init__(self, session: GameSession, *args: Any) -> None:
        super().__init__(*args)
        picked = _picked_in(session)
        for phase in ARGUING_PHASES:
            own = picked[phase]
            offered = [p for p in session.campaign.prompts.all() if not p.retired or p.pk in own]
            self.fields[phase.value] = forms.TypedMultipleChoiceField(
                label=phase.label,
                required=False,
                coerce=int,
                widget=forms.CheckboxSelectMultiple,
                choices=[(p.pk, p.text) for p in sorted(offered, key=lambda p: p.phase != phase)],
            )
        self.edits(session, _picked_in)

    def picks(self) -> list[tuple[int, Phase]]:
        return [(pk, phase) for phase in ARGUING_PHASES for pk in self.cleaned_data[phase]]


class NotesForm(MoveForm):
    notes = Text("Notes", "Only GMs see these. They are printed with the adventure brief.", rows=10)


class PromptForm(MoveForm):
    text = Line("The question")
    kind = forms.ChoiceField(
        label="Kind",
        help_text="Every success also enters the chronicle.",
        choices=[
            (kind, f"{label}: a success goes to {DESTINATIONS[kind]}")
            for kind, label in KIND_CHOICES
        ],
    )
    phase = forms.ChoiceField(label="Usual phase", choices=ARGUING_PHASE_CHOICES)


class PromptEditForm(PromptForm):
    retired = forms.BooleanField(label="Retire it: offer it in no new game session", required=False)


class HookPlanForm(MoveForm):
    used = forms.BooleanField(label="It has been used", required=False)

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["session"] = _session_field(campaign, "Planned for", "No game session yet")
        self.order_fields(["text", "session"])


class HookForm(HookPlanForm):
    text = Text("The hook", "Only GMs see it.", rows=3)


class EntryForm(MoveForm):
    text = Text("What happened")
    kind = forms.ChoiceField(label="Kind", choices=_ENTRY_KINDS, required=False)

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        contacts = Contact.objects.filter(character__campaign=campaign).select_related("character")
        contact = forms.ModelChoiceField(
            contacts, label="Contact", help_text="For a bond.", required=False, empty_label="Nobody"
        )
        contact.label_from_instance = lambda obj: f"{obj} (of {obj.character})"  # type: ignore[method-assign]
        self.fields["session"] = _session_field(campaign, "Game session", "Before the first")
        self.fields["character"] = _character_field(campaign, "Nobody")
        self.fields["contact"] = contact

    def writing(self) -> Writing:
        values = self.values("text", "session", "character", "contact")
        return Writing(kind=self.cleaned_data["kind"] or Entry.HISTORY, **values)


class ChronicleFilter(forms.Form):
    kind = forms.ChoiceField(
        label="Kind",
        required=False,
        choices=[("", "Every kind"), (WORLD_EVENTS, "World events"), *_ENTRY_KINDS],
    )

    def __init__(self, campaign: Campaign, data: QueryDict) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.fields["character"] = _character_field(campaign, "Anyone")
        self.fields["session"] = _session_field(campaign, "Game session", "Every session")
