from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.forms.base import Line, MoveForm, Number, RowId, attributes
from campaigns.forms.edits import changes_in
from campaigns.forms.menus import ask_by_name, id_named
from campaigns.limits import MENU_CHOICES
from campaigns.models import Campaign
from campaigns.search.names import Menu
from campaigns.text import whole_number
from joust.forms.jousts import SwitchForm, clock_field, knight_choices, way_field
from joust.models import Entrant, Knight, Tournament
from joust.queries.knights import knight_menu
from joust.rules.brackets import Format
from joust.rules.plans import FEWEST_GROUPS, MOST_ADVANCING, MOST_GROUPS, MOST_ROUNDS
from joust.services.entries import FIXED_AT_START, Terms
from joust.services.tournaments import SLOWEST_PACE

_FIXED_AT_START = (*FIXED_AT_START, "invitational")
# What a tournament that runs by itself proposes, so that an absent rider cannot halt a hall.
HALL_CLOCK = 60


class _RollCall(forms.CheckboxSelectMultiple):
    template_name = "joust/moves/roll_call.html"


def knights_field(knights: Iterable[Knight]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label="Knights",
        coerce=int,
        required=False,
        widget=_RollCall({"class": "roll-call"}),
        choices=knight_choices(knights),
        error_messages={
            "invalid_choice": "%(value)s is not a knight of this campaign who can be entered."
        },
    )


class _KnightsBox(forms.Textarea):
    template_name = "joust/moves/more_knights.html"
    names_url = ""

    def get_context(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().get_context(*args, **kwargs) | {"names_url": self.names_url}


class _NamedKnights(forms.CharField):
    def __init__(self, menu: Menu) -> None:
        box, self.menu = _KnightsBox({"rows": 3, "dir": "auto"}), menu
        box.names_url = menu.url
        super().__init__(
            label="Knights by name", help_text="One on each line.", required=False, widget=box
        )

    def clean(self, value: Any) -> list[int]:
        names = [line for line in super().clean(value).splitlines() if line.strip()]
        if len(names) > (most := Format.SINGLE.most_knights):
            raise forms.ValidationError(f"A tournament has at most {most} knights.")
        return [id_named(self.menu, name) for name in names]


def offer_knights(form: MoveForm, knights: Iterable[Knight]) -> None:
    """Of too many to list, the players' own have a box to tick, and any can be named."""
    knights = list(knights)
    form.narrow("knights", knight_choices(knights))
    if len(knights) > MENU_CHOICES:
        ticked = set(form["knights"].value() or ())
        listed = [one for one in knights if one.keeper_ids or str(one.pk) in ticked]
        listed.sort(key=lambda one: str(one.pk) not in ticked)
        form.fields["knights"].widget.choices = knight_choices(listed[:MENU_CHOICES])
        form.fields["named"] = _NamedKnights(knight_menu(knights[0].campaign))
        if not listed:
            form.fields["knights"].widget = forms.MultipleHiddenInput()


def chosen_knights(form: MoveForm) -> list[int]:
    ticked: list[int] = form.cleaned_data["knights"]
    return ticked + [
        pk for pk in dict.fromkeys(form.cleaned_data.get("named", ())) if pk not in ticked
    ]


def terms_of(tournament: Tournament) -> dict[str, Any]:
    named = attributes("name", "clock", *FIXED_AT_START)(tournament)
    return named | {"invitational": not tournament.players_may_enter}


class TermsForm(MoveForm):
    name = Line("Name")
    format = forms.ChoiceField(
        label="Format",
        error_messages={"invalid_choice": f"It must be one of: {', '.join(Format)}."},
        choices=[(form, form.label) for form in Format],
        initial=Format.SINGLE,
    )
    rounds = Number("Rounds", (1, MOST_ROUNDS), required=False)
    groups = Number("Groups", (FEWEST_GROUPS, MOST_GROUPS), required=False)
    advance = Number("Going on from each", (1, MOST_ADVANCING), required=False)
    way = way_field()
    seeding = forms.ChoiceField(label="Seeding", choices=Tournament.Seeding.choices, required=False)
    clock = clock_field()
    third_place = forms.BooleanField(
        label="In single elimination, or after groups, joust for third place", required=False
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
            **self.values("name", "format", "third_place", "clock", "rounds", "groups", "advance"),
            **chosen,
        )

    def answers(self) -> dict[str, Any]:
        return {"terms": self.terms()}


class NewTournamentForm(TermsForm):
    knights = knights_field(())
    session = RowId("The game session that it is held in")

    def __init__(self, knights: Iterable[Knight], *args: Any) -> None:
        super().__init__(None, *args)
        self.initial["seeding"] = Tournament.Seeding.LOT
        offer_knights(self, knights)

    def answers(self) -> dict[str, Any]:
        return (
            super().answers()
            | self.values("key")
            | {"knight_ids": chosen_knights(self), "session_id": self.cleaned_data["session"]}
        )


class EntriesForm(MoveForm):
    knights = knights_field(())

    def __init__(self, knights: Iterable[Knight], *args: Any) -> None:
        super().__init__(*args)
        offer_knights(self, knights)

    def answers(self) -> dict[str, Any]:
        return {"knight_ids": chosen_knights(self)}


class SeedForm(MoveForm):
    seed = Number("Seed", (1, Format.SINGLE.most_knights))


class _Ids(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return whole_number(value) is not None


class SeedsForm(MoveForm):
    entrants = _Ids(label="The entrants' ids, from the first seed", coerce=int)

    def answers(self) -> dict[str, Any]:
        return {"entrant_ids": self.cleaned_data["entrants"]}


class SubstituteForm(MoveForm):
    knight = RowId("Knight")

    def __init__(self, campaign: Campaign, entrant: Entrant, *args: Any) -> None:
        super().__init__(*args)
        if (menu := knight_menu(campaign)).is_long:
            ask_by_name(self, "knight", menu)
            return
        free = knight_choices(campaign.knights.exclude(entries__tournament=entrant.tournament_id))
        prompt = "Choose a knight" if free else "Every knight is entered: add one first"
        self.fields["knight"].widget = forms.Select(choices=[("", prompt), *free])

    def answers(self) -> dict[str, Any]:
        return {"knight_id": self.cleaned_data["knight"]}


class RoundForm(MoveForm):
    joust = RowId("A joust of the round, if not the next")

    def answers(self) -> dict[str, Any]:
        return {"joust_id": self.cleaned_data["joust"]}


class WatchLinkForm(SwitchForm):
    def answers(self) -> dict[str, Any]:
        return {"wanted": self.cleaned_data["on"]}


class PaceForm(MoveForm):
    pace = Number(
        "Pace",
        (1, SLOWEST_PACE),
        required=False,
        initial=4,
        help_text="While the stands are open, their time for bets is the gap between jousts.",
        widget=forms.RadioSelect(
            choices=[
                (2, "Brisk: a pass every 2 seconds, and 6 between jousts"),
                (4, "Steady: a pass every 4 seconds, and 12 between jousts"),
                (10, "Stately: a pass every 10 seconds, and 30 for bets between jousts"),
            ]
        ),
    )


class PaceAndClockForm(PaceForm):
    clock = clock_field()

    def __init__(self, tournament: Tournament, *args: Any) -> None:
        super().__init__(*args)
        self.fields["clock"] = clock_field(tournament.clock)
        self.initial["clock"] = tournament.clock or HALL_CLOCK

    def answers(self) -> dict[str, Any]:
        """A script that sends no `clock` leaves it as it is."""
        clock = (self.cleaned_data["clock"] or 0) if "clock" in self.data else None
        return {"pace": self.cleaned_data["pace"], "clock": clock}
