from typing import Any

from django import forms

from advancement.models import Argument, Pick
from advancement.rules.odds import LADDER, SIDES
from advancement.rules.prompts import Kind
from advancement.services.arguing import Claim
from campaigns.access import Viewer
from campaigns.forms.base import Line, MoveForm, RowId, Text
from campaigns.forms.menus import ask_by_name
from campaigns.limits import NOTE_CHARACTERS
from campaigns.search.names import character_menu


class ClaimForm(MoveForm):
    """Ids are only parsed here. The service says whether they belong to this game session."""

    prompt = RowId("Prompt")
    retry_of = RowId("The earlier try")
    character = RowId("Character")
    contact = Line("Contact", "One of their contacts, or the name of someone new.")
    text = Text("What happens", rows=3)
    because = Text("Because", "Why it would. Good reasons make a lower target.", rows=2)

    def claim(self) -> Claim:
        values = self.values("text", "because", "contact", "retry_of")
        return Claim(character_id=self.cleaned_data["character"], **values)

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"pick_id": self.cleaned_data["prompt"], "claim": self.claim()}


class ArgumentForm(ClaimForm):
    """It asks for a character and a contact only if the prompt's kind has a use for them."""

    def __init__(self, viewer: Viewer, pick: Pick | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pick and pick.names_a_character:
            self._offer_characters(viewer)
        if pick and pick.kind == Kind.BOND:
            self.fields["contact"].widget.attrs["list"] = "contacts"
        else:
            self.fields["contact"].widget = forms.HiddenInput()

    def _offer_characters(self, viewer: Viewer) -> None:
        menu = character_menu(viewer.campaign)
        if own := menu.rows.filter(owner=viewer.user, retired=False).first():
            self.initial["character"] = self.initial.get("character") or own.pk
        if menu.is_long:
            ask_by_name(self, "character", menu)
            return
        characters = sorted(
            menu.rows, key=lambda one: (one.retired, not viewer.is_user(one.owner_id), one.npc)
        )
        choices = [("", "Choose a character"), *((one.pk, one.name) for one in characters)]
        self.fields["character"].widget = forms.Select(choices=choices)


class RewordingForm(ArgumentForm):
    def answers(self) -> dict[str, Any]:
        return self.values("seen") | {"claim": self.claim()}


def wording_of(argument: Argument) -> dict[str, Any]:
    return {
        "text": argument.text,
        "because": argument.because,
        "character": argument.character_id,
        "contact": argument.contact_now,
    }


def d20_field(label: str, help_text: str = "") -> Line:
    """Text, so that "hard" comes back as it was typed, with a sentence about it."""
    field = Line(label, help_text, limit=None)
    field.span = (1, SIDES)
    field.widget.attrs |= {"inputmode": "numeric", "class": "d20-field"}
    return field


class LadderInput(forms.TextInput):
    """A box for any target, and a button for each rung."""

    template_name = "advancement/forms/ladder.html"

    def get_context(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().get_context(*args, **kwargs) | {"ladder": LADDER}


class TargetForm(MoveForm):
    target = d20_field("Target", "From 1 to 20. A roll of this or more succeeds.")
    target.widget = LadderInput(target.widget.attrs)


class RollForm(MoveForm):
    target = d20_field("Target", "The one that you saw.")
    die = d20_field("The real die", "What it showed. Leave this empty, and the site rolls.")

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only scripts send the target. A page says what it showed with `seen`.
        self.fields["target"].widget = forms.HiddenInput()
        if not viewer.is_gm:
            self.fields["die"].widget = forms.HiddenInput()

    def answers(self) -> dict[str, Any]:
        die, target = self.values("die", "target").values()
        return self.values("seen", "key") | {"real_die": die, "seen_target": target}


class DieForm(MoveForm):
    die = d20_field("The real die", "What it really showed.")

    def answers(self) -> dict[str, Any]:
        return {"real_die": self.cleaned_data["die"]}


class TableForm(ClaimForm):
    text = Text("What happens", placeholder="As the player says it", rows=3)
    new_character = Line("The new character's name")
    other_character = Line("A character who is not listed")
    target = d20_field("Target")
    die = d20_field("Real die")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"auto_id": "table_%s"} | kwargs)

    def answers(self) -> dict[str, Any]:
        die = {"real_die": self.cleaned_data["die"]}
        return super().answers() | self.values("target", "new_character", "other_character") | die


class NoteForm(MoveForm):
    note = Text("Note", "Only its author and the GMs see this.", rows=2, limit=NOTE_CHARACTERS)


class StrikeForm(MoveForm):
    reason = Text("Reason", "Everyone will see it.", rows=2, limit=NOTE_CHARACTERS)
