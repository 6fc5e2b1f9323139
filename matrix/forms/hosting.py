from collections.abc import Iterable, Sequence
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaigns import prose
from campaigns.forms.base import Line, Lines, MoveForm, Number, Text
from campaigns.limits import NOTE_CHARACTERS
from campaigns.models import User
from campaigns.queries import players
from campaigns.text import whole_number
from matrix.models import Action, Game
from matrix.rules.world import Element, Kind, shown_labels
from matrix.services.nudging import MOST_QUIET_DAYS


def _all_it_says(action: Action) -> str:
    """A name, a description or an earlier wording can repeat the words as well as the text can."""
    descriptions = [element.description for element in action.effects.introduces]
    earlier = [f"Before an edit: {prose.plain(text)}" for text in action.earlier_texts]
    pieces = [prose.plain(action.post.text), *shown_labels(action.effects), *descriptions, *earlier]
    return f"{action}: " + " · ".join(map(prose.isolated, filter(None, pieces)))


def _choice(action: Action, seen: int | None) -> str:
    if action.as_version().is_newer_than(seen):
        return format_html(
            '<span><span class="pill azure">new</span> {}</span>', _all_it_says(action)
        )
    return _all_it_says(action)


def renames_in(sent: QueryDict) -> list[tuple[str, str]]:
    """Repeated fields, a row for each element. One that is left empty keeps its name."""
    rows = zip(sent.getlist("element"), sent.getlist("rename_to"), strict=False)
    return [(element, name) for element, name in rows if name.strip()]


class VetoForm(MoveForm):
    reason = Text(
        "Reason", "Everyone will see it, so do not quote the words.", rows=2, limit=NOTE_CHARACTERS
    )
    also = forms.TypedMultipleChoiceField(
        label="Veto other versions of this scene too",
        help_text="They may repeat the words. The newest one left is back in the story.",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    element = Lines("Each element to rename as well")
    rename_to = Lines("The new name of each")

    def __init__(self, others: Iterable[Action], *args: Any) -> None:
        super().__init__(*args)
        seen, others = whole_number(self.data.get("seen")), list(others)
        # One that was ticked may since have been vetoed by someone else.
        self.narrow("also", [(other.pk, "") for other in others])
        choices = [(other.pk, _choice(other, seen)) for other in others if not other.vetoed]
        self.fields["also"].widget.choices = choices
        if not others:
            del self.fields["also"]

    def answers(self) -> dict[str, Any]:
        more = {
            "also": self.cleaned_data.get("also", ()),
            "renames": renames_in(cast(QueryDict, self.data)),
        }
        return self.values("reason", "seen", "key") | more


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
    note = Text("Note", "Say what is wrong with it.", rows=3, limit=NOTE_CHARACTERS)


class ProblemForm(MoveForm):
    text = Text("The problem", "A question for play to answer.", rows=2)


class SolutionForm(MoveForm):
    text = Text("The answer", "Optional. What did the story decide?", rows=2)


class ClosingForm(MoveForm):
    epilogue = Text("Epilogue", "Optional. It ends the story so far.", rows=6)


class PromptForm(MoveForm):
    addressee = forms.ModelChoiceField(
        User.objects.none(), label="Ask", required=False, empty_label="Everyone"
    )
    text = Text("Anything to add", "Optional.", rows=2, limit=NOTE_CHARACTERS)

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        self.narrow("addressee", players(game.campaign))


class HandoverForm(MoveForm):
    host = forms.ModelChoiceField(
        User.objects.none(), label="The new host", empty_label="Choose a player"
    )

    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        self.narrow("host", players(game.campaign).exclude(pk=game.host_id or 0))


class NudgeForm(MoveForm):
    days = Number(
        "Days of quiet",
        (1, MOST_QUIET_DAYS),
        required=False,
        help_text="Leave it empty for no nudge.",
    )
