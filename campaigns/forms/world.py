from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.forms.base import DOCUMENT_HINT, Line, MoveForm, Text, Warned
from campaigns.forms.campaigns import ContactForm
from campaigns.forms.menus import ask_by_name
from campaigns.models import Campaign, Character, User
from campaigns.models.characters import Kind
from campaigns.search.names import Menu, character_menu
from campaigns.world.entries import entry_menu


class _EntryField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, label: str, empty: str, help_text: str = "") -> None:
        none = Character.objects.none()
        super().__init__(none, label=label, help_text=help_text, required=False, empty_label=empty)
        self.error_messages["invalid_choice"] = "That one is not there to choose. Pick another."

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (hidden)" if obj.hidden else str(obj)


def _offer(form: MoveForm, name: str, menu: Menu) -> None:
    form.narrow(name, menu.rows)
    if menu.is_long:
        ask_by_name(form, name, menu)


class _OneOnEachLine(Text):
    # The API reads it out as a list, so it takes one back.
    takes_a_list = True


class _Entry(MoveForm):
    kind = forms.ChoiceField(
        label="It is",
        required=False,
        initial=Kind.PERSON,
        choices=[(kind.value, f"A {kind.value}") for kind in Kind],
        widget=forms.RadioSelect({"class": "in-a-row"}),
    )
    name = Line("Name")
    description = Text("Description", f"Optional. {DOCUMENT_HINT}")
    aliases = _OneOnEachLine(
        "Other names", "One on each line. Whatever uses any of them comes onto its page.", rows=2
    )
    standing = forms.ChoiceField(
        label="They are",
        required=False,
        initial="npc",
        choices=[("npc", "An NPC"), ("player", "A player character")],
    )
    owner = forms.ModelChoiceField(
        User.objects.none(), label="Played by", required=False, empty_label="No account"
    )
    secret = Text("Note for GMs", "No player ever sees it.", rows=2)


class EntryForm(_Entry):
    """What a script leaves out stays as it is."""

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        members = User.objects.filter(memberships__campaign=viewer.campaign)
        self.narrow("owner", members.order_by("sort_key"))
        for name in () if viewer.is_gm else ("owner", "secret", "hidden"):
            self.fields.pop(name, None)

    def answers(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        if not sent.get("kind"):
            sent.pop("kind", None)
        if standing := sent.pop("standing", ""):
            sent["npc"] = standing == "npc"
        return sent


class NewEntryForm(EntryForm):
    hidden = forms.BooleanField(
        label="Keep it hidden from the players, until a GM reveals it", required=False
    )


def details_of(entry: Character) -> dict[str, Any]:
    own = ("kind", "name", "description", "aliases", "owner", "secret")
    standing = "npc" if entry.npc else "player"
    return {name: getattr(entry, name) for name in own} | {"standing": standing}


class MergeForm(MoveForm):
    into = _EntryField("Merge it into", "Choose an entry", "That one keeps its name and address.")
    warned = Warned()

    def __init__(self, viewer: Viewer, entry: Character, *args: Any) -> None:
        super().__init__(*args)
        menu = entry_menu(viewer)
        menu.rows = menu.rows.exclude(pk=entry.pk)
        _offer(self, "into", menu)


class NewContactForm(ContactForm):
    person = _EntryField("A person of the world", "Someone else, named below")

    field_order = ["person"]

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        _offer(self, "person", character_menu(campaign))


class TieForm(MoveForm):
    person = _EntryField("They are", "Nobody in the world")
    is_new = forms.BooleanField(
        label="Or else add them to the world, as someone new", required=False
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        _offer(self, "person", character_menu(campaign))


class SpotForm(MoveForm):
    """With neither number, the pin comes out."""

    x = forms.FloatField(label="Across (%)", required=False)
    y = forms.FloatField(label="Down (%)", required=False)


def pinnable(viewer: Viewer) -> QuerySet[Character]:
    places = viewer.entries.filter(kind=Kind.PLACE).only("name", "hidden", "campaign")
    return places if viewer.is_gm else places.filter(added_by=viewer.user)


class PinForm(SpotForm):
    place = _EntryField("Place", "Choose a place")

    field_order = ["place"]

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        menu = entry_menu(viewer)
        menu.rows = pinnable(viewer)
        _offer(self, "place", menu)
