from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaigns import prose
from campaigns.forms.base import Line, MoveForm, Text
from campaigns.queries import players
from campaigns.text import whole_number
from matrix.models import Action, Game
from matrix.rules.world import Element, Kind, labels


def _all_it_says(action: Action) -> str:
    """A name, a description or an earlier wording can repeat the words as well as the text can."""
    descriptions = [element.description for element in action.effects.introduces]
    earlier = [f"Before an edit: {prose.plain(text)}" for text in action.earlier_texts]
    pieces = [prose.plain(action.post.text), *labels(action.effects), *descriptions, *earlier]
    return f"{action}: " + " · ".join(filter(None, pieces))


def _choice(action: Action, seen: int | None) -> str:
    if action.as_version().is_newer_than(seen):
        return format_html(
            '<span><span class="pill azure">new</span> {}</span>', _all_it_says(action)
        )
    return _all_it_says(action)


class VetoForm(MoveForm):
    reason = Text("Reason", "Everyone will see it, so do not quote the words.", rows=2)

    def __init__(self, others: Iterable[Action], *args: Any) -> None:
        super().__init__(*args)
        seen = whole_number(self.data.get("seen"))
        others = list(others)
        choices = [(other.pk, _choice(other, seen)) for other in others if not other.vetoed]
        if others:
            self.fields["also"] = forms.TypedMultipleChoiceField(
                label="Veto other versions of this scene too",
                help_text="They may repeat the words. The newest one left is back in the story.",
                # One that was ticked may since have been vetoed by someone else.
                choices=[(other.pk, "") for other in others],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.fields["also"].widget.choices = choices

    def renames(self) -> list[tuple[str, str]]:
        """Repeated fields, a row for each element. One that is left empty keeps its name."""
        sent = self.data if isinstance(self.data, QueryDict) else QueryDict()
        rows = zip(sent.getlist("element"), sent.getlist("rename_to"), strict=False)
        return [(element, name) for element, name in rows if name.strip()]


class RenameForm(MoveForm):
    element = Line("Rename")
    name = Line("The new name")

    def __init__(self, known: Sequence[Element], *args: Any) -> None:
        super().__init__(*args)
        groups = [
            (f"{kind.title()}s", [(one.name, one.name) for one in known if one.kind == kind])
            for kind in Kind
        ]
        choices = [("", "Choose who or what"), *(group for group in groups if group[1])]
        self.fields["element"].widget = forms.Select(choices=choices)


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
