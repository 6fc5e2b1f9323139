from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.forms.base import Line, MoveForm, Number, attributes
from campaigns.forms.edits import changes_in
from joust.forms.jousts import SwitchForm, clock_field, knight_choices, way_field
from joust.models import Knight, Tournament
from joust.rules.brackets import Format
from joust.services.entries import FIXED_AT_START, Terms
from joust.services.tournaments import SLOWEST_PACE

_FIXED_AT_START = (*FIXED_AT_START, "invitational")


def knights_field(knights: Iterable[Knight]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label="Knights",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "roll-call"}),
        choices=knight_choices(knights),
        error_messages={
            "invalid_choice": "%(value)s is not a knight of this campaign who can be entered."
        },
    )


def terms_of(tournament: Tournament) -> dict[str, Any]:
    named = attributes("name", "format", "way", "seeding", "clock", "third_place")(tournament)
    return named | {"invitational": not tournament.players_may_enter}


class TermsForm(MoveForm):
    name = Line("Name")
    format = forms.ChoiceField(
        label="Format", choices=[(form, form.label) for form in Format], initial=Format.SINGLE
    )
    way = way_field()
    seeding = forms.ChoiceField(label="Seeding", choices=Tournament.Seeding.choices, required=False)
    clock = clock_field()
    third_place = forms.BooleanField(
        label="In single elimination, joust for third place", required=False
    )
    invitational = forms.BooleanField(label="Only GMs may enter knights", required=False)

    def __init__(self, tournament: Tournament | None, *args: Any) -> None:
        super().__init__(*args)
        if tournament is None:
            return
        self.initial = terms_of(tournament)
        self.fields["clock"] = clock_field(tournament.clock)
        # A change that was made before the start goes on to the service, to be refused aloud.
        changed = changes_in(self.data, "base")
        for name in () if tournament.takes_entries else _FIXED_AT_START:
            self.fields[name].disabled = name not in changed

    def terms(self) -> Terms:
        chosen = {name: value for name, value in self.values("way", "seeding").items() if value}
        return Terms(
            players_may_enter=not self.cleaned_data["invitational"],
            **self.values("name", "format", "third_place", "clock"),
            **chosen,
        )

    def answers(self) -> dict[str, Any]:
        return {"terms": self.terms()}


class NewTournamentForm(TermsForm):
    knights = knights_field(())

    def __init__(self, knights: Iterable[Knight], *args: Any) -> None:
        super().__init__(None, *args)
        self.narrow("knights", knight_choices(knights))

    def answers(self) -> dict[str, Any]:
        return super().answers() | self.values("key") | {"knight_ids": self.cleaned_data["knights"]}


class EntriesForm(MoveForm):
    knights = knights_field(())

    def __init__(self, knights: Iterable[Knight], *args: Any) -> None:
        super().__init__(*args)
        self.narrow("knights", knight_choices(knights))

    def answers(self) -> dict[str, Any]:
        return {"knight_ids": self.cleaned_data["knights"]}


class SeedForm(MoveForm):
    seed = Number("Seed", (1, Format.SINGLE.most_knights))


class WatchLinkForm(SwitchForm):
    def answers(self) -> dict[str, Any]:
        return {"wanted": self.cleaned_data["on"]}


class PaceForm(MoveForm):
    pace = Number(
        "Pace",
        (1, SLOWEST_PACE),
        required=False,
        initial=4,
        widget=forms.RadioSelect(
            choices=[
                (2, "Brisk: a pass every 2 seconds, and 6 between jousts"),
                (4, "Steady: a pass every 4 seconds, and 12 between jousts"),
                (10, "Stately: a pass every 10 seconds, and 30 for bets between jousts"),
            ]
        ),
    )
