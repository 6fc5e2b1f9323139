from typing import Any

from django import forms

from campaigns.forms.base import Line, MoveForm, Number, Text
from campaigns.limits import BACKSTORY_CHARACTERS
from matrix.rules.scenario import HIGHEST_CAP, Scenario
from matrix.rules.telling import MOST_PARAGRAPHS, MOST_WORDS


class GameForm(MoveForm):
    title = Line("Title")
    backstory = Text(
        "Backstory",
        "What everyone knows as the story opens. Headings (# Title) and lists (- item) work here.",
        rows=8,
        limit=BACKSTORY_CHARACTERS,
    )
    element_cap = Number(
        "Cap on new elements",
        (0, HIGHEST_CAP),
        help_text="How many characters, locations and things the players may bring in. "
        "6 to 8 keeps a story tight. Leave it empty for no cap.",
        required=False,
    )
    length_is_advice = forms.BooleanField(
        label=f"Make {MOST_WORDS} words and {MOST_PARAGRAPHS} paragraphs advice only",
        required=False,
    )

    def answers(self) -> dict[str, Any]:
        return self.values("title", "backstory") | self.house_rules()

    def house_rules(self) -> dict[str, Any]:
        return {
            "element_cap": self.cleaned_data["element_cap"],
            "enforce_length": not self.cleaned_data["length_is_advice"],
        }


class ScenarioForm(GameForm):
    problem = Text(
        "The problem",
        "A question that nobody can answer yet, you included. Play answers it.",
        rows=2,
    )
    locations = Text(
        "Locations",
        "One on each line, as Name: description. Three is a good number.",
        "The Mill: Its wheel turns the wrong way.",
        limit=BACKSTORY_CHARACTERS,
    )
    cast = Text(
        "Cast",
        "One on each line, as Name: description. Six is a good number. "
        "To start someone somewhere, write Name @ Location: description.",
        "Perrette @ The Mill: The miller's daughter, who never sleeps.",
        rows=7,
        limit=BACKSTORY_CHARACTERS,
    )
    draft = forms.BooleanField(
        label="Save as a draft",
        help_text="Otherwise the game starts.",
        required=False,
        widget=forms.HiddenInput,
    )
    # A button sends it.
    placed_apart = (*MoveForm.placed_apart, "draft")
    field_order = ["title", "problem", "backstory", "locations", "cast"]

    def answers(self) -> dict[str, Any]:
        written = {"scenario": self.scenario(), "draft": self.is_draft}
        return written | self.house_rules() | self.values("key")

    def scenario(self) -> Scenario:
        return Scenario(**self.values(*self.field_order))

    @property
    def is_draft(self) -> bool:
        return bool(self.data.get("draft"))
