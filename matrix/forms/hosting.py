from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns import prose
from campaigns.forms.base import MoveForm, Text
from campaigns.queries import players
from matrix.models import Action, Game
from matrix.rules.world import labels


def _all_it_says(action: Action) -> str:
    """A name, a description or an earlier wording can repeat the words as well as the text can."""
    descriptions = [element.description for element in action.effects.introduces]
    earlier = [f"Before an edit: {prose.plain(text)}" for text in action.earlier_texts]
    pieces = [prose.plain(action.post.text), *labels(action.effects), *descriptions, *earlier]
    return f"{action}: " + " · ".join(filter(None, pieces))


class VetoForm(MoveForm):
    reason = Text("Reason", "Everyone will see it, so do not quote the words.", rows=2)

    def __init__(self, others: Iterable[Action], *args: Any) -> None:
        super().__init__(*args)
        choices = [(other.pk, _all_it_says(other)) for other in others if not other.vetoed]
        if choices:
            self.fields["also"] = forms.TypedMultipleChoiceField(
                label="Veto other versions of this scene too",
                help_text="They may repeat the words. The newest one left is back in the story.",
                choices=choices,
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )


class VetoRequestForm(MoveForm):
    note = Text("Note", "Say what is wrong with it.", rows=3)


class ProblemForm(MoveForm):
    text = Text("The problem", "A question for play to answer.", rows=2)


class SolutionForm(MoveForm):
    text = Text("The answer", "Optional. What did the story decide?", rows=2)


class ClosingForm(MoveForm):
    epilogue = Text("Epilogue", "Optional. It ends the story so far.", rows=6)


class PromptForm(MoveForm):
    text = Text("Anything to add", "Optional.", rows=2)

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        self.fields["addressee"] = forms.ModelChoiceField(
            players(game.campaign), label="Ask", required=False, empty_label="Everyone"
        )
        self.order_fields(["addressee"])


class HandoverForm(MoveForm):
    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        self.fields["host"] = forms.ModelChoiceField(
            players(game.campaign).exclude(pk=game.host_id or 0),
            label="The new host",
            empty_label="Choose a player",
        )


class NudgeForm(MoveForm):
    days = forms.IntegerField(
        label="Days of quiet", required=False, help_text="Leave it empty for no nudge."
    )
