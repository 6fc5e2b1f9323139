"""Where a story meets the world."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.forms.base import Line, MoveForm, Text
from campaigns.forms.world import SpotForm
from campaigns.limits import MENU_CHOICES
from campaigns.models import Campaign, Character
from campaigns.models.characters import Kind
from matrix.forms.hosting import ClosingForm
from matrix.forms.scenario import ScenarioForm
from matrix.models import Game
from matrix.queries.board import world_of
from matrix.queries.casting import with_entries
from matrix.queries.offering import not_in_the_world
from matrix.rules.scenario import Scenario


def _ticks(label: str, help_text: str = "") -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        help_text=help_text,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )


class CastingForm(ScenarioForm):
    places = _ticks("Locations from the world")
    people = _ticks("Cast from the world", "Each one that you tick gets a line, if it has none.")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.known: QuerySet[Character] = Character.known.filter(campaign=campaign)
        for name, kind in [("places", Kind.PLACE), ("people", Kind.PERSON)]:
            rows = self.known.filter(kind=kind).order_by("retired", "sort_key")
            self.narrow(name, choices := list(rows.values_list("pk", "name")))
            self.fields[name].widget.choices = choices[:MENU_CHOICES]
            if choices[MENU_CHOICES:]:
                self.fields[name].help_text = "For any that is not listed, type its name above."
            if not choices:
                self.fields[name].widget = forms.MultipleHiddenInput()
        self.order_fields(
            ["title", "problem", "backstory", "locations", "places", "cast", "people"]
        )

    def scenario(self) -> Scenario:
        chosen = [*self.cleaned_data["places"], *self.cleaned_data["people"]]
        return with_entries(super().scenario(), self.known.filter(pk__in=chosen))


class EndingForm(ClosingForm):
    offer = forms.BooleanField(
        label="Offer its new elements to the world, and the epilogue to the chronicle",
        help_text="They enter when a GM accepts, or at once if you are one.",
        required=False,
        initial=True,
    )

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        if game.stands_apart:
            del self.fields["offer"]


class OfferForm(MoveForm):
    elements = forms.MultipleChoiceField(
        label="For the world",
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    ending = Text("For the chronicle", "How it ended. Leave it empty to offer nothing.")

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        fresh = not_in_the_world(game)
        # One that was ticked may have entered the world since.
        self.narrow("elements", [(name, name) for name in game.world.names])
        self.fields["elements"].widget.choices = [(one.name, one.name) for one in fresh]
        if not fresh:
            self.fields["elements"].widget = forms.MultipleHiddenInput()
        self.initial = {"elements": [one.name for one in fresh if one.new], "ending": game.epilogue}


class ApartForm(MoveForm):
    stands_apart = forms.BooleanField(
        label="This story stands apart from the world", required=False
    )


class LocationPinForm(SpotForm):
    location = Line("Location")

    field_order = ["location"]

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        choices = [(one.name, one.name) for one in world_of(game).locations]
        self.fields["location"].widget = forms.Select(choices=[("", "Choose a location"), *choices])
