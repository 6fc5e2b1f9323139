"""The GM's forms."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils import timezone

from advancement.models import Entry, GameSession
from advancement.models.sessions import ARGUING_PHASE_CHOICES, KIND_CHOICES, PHASE_CHOICES
from advancement.queries.world import WORLD_EVENTS, session_menu
from advancement.rules.prompts import ARGUING_PHASES, DESTINATIONS, Phase
from advancement.services.chronicle import Writing
from advancement.services.sessions import HIGHEST_NUMBER, Billing
from campaigns.forms.base import DOCUMENT_HINT, Line, MoveForm, Number, Text, Warned
from campaigns.forms.menus import ask_by_name
from campaigns.forms.profile import zone_choices
from campaigns.limits import BACKSTORY_CHARACTERS, NOTE_CHARACTERS
from campaigns.models import Campaign, Character, Contact
from campaigns.search.names import character_menu, contact_menu

_ENTRY_KINDS = list(Entry._meta.get_field("kind").choices or ())


def _row_field(model: type[Model], label: str, empty: str, help_text: str = "") -> Any:
    rows = model._default_manager.none()
    return forms.ModelChoiceField(
        rows, label=label, help_text=help_text, required=False, empty_label=empty
    )


def _offer_rows_of(campaign: Campaign, form: forms.BaseForm) -> None:
    menus = {"session": session_menu, "character": character_menu, "contact": contact_menu}
    for name in menus.keys() & form.fields.keys():
        menu = menus[name](campaign)
        form.fields[name].queryset = menu.rows  # type: ignore[attr-defined]
        if menu.is_long:
            ask_by_name(form, name, menu)


class _WallClock(forms.DateTimeField):
    def to_python(self, value: Any) -> Any:
        """A stored date knows which of a repeated hour it is in, though a typed one cannot."""
        is_stored = isinstance(value, datetime) and timezone.is_naive(value)
        return timezone.make_aware(value) if is_stored else super().to_python(value)


class SessionForm(MoveForm):
    title = Line("Title", "Optional.")
    date = _WallClock(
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
    number = Number(
        "Number",
        (0, HIGHEST_NUMBER),
        help_text="A new one takes the next by itself.",
        required=False,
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

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"billing": self.billing()}


class PastSessionForm(SessionForm):
    recap = Text("Recap", f"It goes into the chronicle. {DOCUMENT_HINT}", rows=8)

    field_order = ["title", "recap"]

    def answers(self) -> dict[str, Any]:
        return super().answers() | self.values("recap")


def billing_of(session: GameSession) -> dict[str, Any]:
    zone = (session.starts_at and session.time_zone) or timezone.get_current_timezone_name()
    date = session.starts_at and timezone.make_naive(session.starts_at, ZoneInfo(zone))
    return {"title": session.title, "number": session.number, "date": date, "time_zone": zone}


class PhaseForm(MoveForm):
    phase = forms.ChoiceField(label="Phase", choices=PHASE_CHOICES, widget=forms.RadioSelect)
    confirm = forms.BooleanField(required=False, widget=forms.HiddenInput)
    warned = Warned()


def picked_in(session: GameSession) -> dict[str, list[int]]:
    picks = list(session.picks.values_list("prompt", "phase"))
    return {one.value: [pk for pk, phase in picks if phase == one] for one in ARGUING_PHASES}


def _picks_field(phase: Phase) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=phase.label, required=False, coerce=int, widget=forms.CheckboxSelectMultiple
    )


class PicksForm(MoveForm):
    pre_game = _picks_field(Phase.PRE_GAME)
    post_game = _picks_field(Phase.POST_GAME)

    def __init__(self, session: GameSession, *args: Any) -> None:
        super().__init__(*args)
        library = list(session.campaign.prompts.all())
        for phase, own in picked_in(session).items():
            offered = [one for one in library if not one.retired or one.pk in own]
            offered.sort(key=lambda one: one.phase != phase)
            self.narrow(phase, [(one.pk, one.text) for one in offered])
        self.edits(session, picked_in)

    def picks(self) -> list[tuple[int, Phase]]:
        return [(pk, phase) for phase in ARGUING_PHASES for pk in self.cleaned_data[phase]]

    def answers(self) -> dict[str, Any]:
        return {"picks": self.picks()}


class NotesForm(MoveForm):
    notes = Text(
        "Notes",
        f"Only GMs see these. They are printed with the adventure brief. {DOCUMENT_HINT}",
        rows=10,
        limit=BACKSTORY_CHARACTERS,
    )


class PromptForm(MoveForm):
    text = Line("The question", limit=NOTE_CHARACTERS)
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
    session = _row_field(GameSession, "Planned for", "No game session yet")
    used = forms.BooleanField(label="It has been used", required=False)

    field_order = ["text", "session"]

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer_rows_of(campaign, self)


class HookForm(HookPlanForm):
    text = Text("The hook", f"Only GMs see it. {DOCUMENT_HINT}", rows=3)


class NewHookForm(HookForm):
    used = None  # type: ignore[assignment]


class EntryForm(MoveForm):
    text = Text("What happened", DOCUMENT_HINT)
    kind = forms.ChoiceField(label="Kind", choices=_ENTRY_KINDS, required=False)
    session = _row_field(GameSession, "Game session", "Before the first")
    character = _row_field(Character, "Character", "Nobody")
    contact = _row_field(Contact, "Contact", "Nobody", "For a bond.")
    contact.label_from_instance = lambda one: f"{one} (of {one.character})"

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer_rows_of(campaign, self)

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"writing": self.writing()}

    def writing(self) -> Writing:
        values = self.values("text", "session", "character", "contact")
        return Writing(kind=self.cleaned_data["kind"] or Entry.HISTORY, **values)


class ChronicleFilter(forms.Form):
    kind = forms.ChoiceField(
        label="Kind",
        required=False,
        choices=[("", "Every kind"), (WORLD_EVENTS, "World events"), *_ENTRY_KINDS],
    )
    character = _row_field(Character, "Character", "Anyone")
    session = _row_field(GameSession, "Game session", "Every session")

    def __init__(self, campaign: Campaign, data: QueryDict) -> None:
        super().__init__(data, auto_id="filter_%s")
        _offer_rows_of(campaign, self)
