from typing import Any

from django import forms
from django.db.models import Q

from campaigns import queries
from campaigns.access import Viewer
from campaigns.forms.base import Line, MoveForm, Number, Text, attributes
from campaigns.forms.lists import ListForm
from campaigns.forms.menus import ask_by_name
from campaigns.forms.profile import ArmsForm
from campaigns.heraldry import Arms
from campaigns.models import Character, User
from campaigns.search.names import character_menu
from joust.models import Knight, Tournament
from joust.models.knights import RANK_CHOICES
from joust.queries.rosters import preview_of
from joust.rules.hands import Rank
from joust.rules.roster import Use
from joust.services.knights import MOST_GENERATED, Particulars

_TAKING_THE_REINS = "Choose yourself to take the reins, in jousts whose bets have yet to open."


def particulars_of(knight: Knight) -> dict[str, Any]:
    named = attributes("name", "rank", "character", "rider")(knight)
    return named | Arms.from_code(knight.arms)._asdict()


class KnightForm(MoveForm):
    name = Line("Name")
    rank = forms.ChoiceField(
        label="Rank", choices=RANK_CHOICES, initial=Rank.NORMAL, required=False
    )
    character = forms.ModelChoiceField(
        Character.objects.none(), label="Character", required=False, empty_label="None"
    )
    rider = forms.ModelChoiceField(
        User.objects.none(),
        label="Ridden by",
        help_text="When you choose a player's character, that player rides in place of the site.",
        required=False,
        empty_label="The site",
    )

    def __init__(self, viewer: Viewer, knight: Knight | None, *args: Any) -> None:
        super().__init__(*args)
        self.viewer, self.knight = viewer, knight
        characters = character_menu(viewer.campaign)
        if not viewer.is_gm:
            kept = Q(pk=knight.character_id if knight else None)
            characters.rows = characters.rows.filter(kept | Q(owner=viewer.user))
        self.narrow("character", characters.rows)
        if characters.is_long:
            ask_by_name(self, "character", characters)
        riders = queries.players(viewer.campaign)
        if viewer.is_gm:
            self.narrow("rider", riders)
        elif knight and knight.rider is None:
            self.narrow("rider", riders.filter(pk__in=knight.keeper_ids))
            self.fields["rider"].help_text = _TAKING_THE_REINS
        else:
            del self.fields["rider"]
        if knight:
            self.initial = particulars_of(knight)
        if knight and not viewer.is_gm:
            self.fields["rank"].disabled = True
            self.fields["rank"].help_text = "Only a GM changes a rank."

    def particulars(self) -> Particulars:
        kept_rider = self.knight.rider if self.knight else self.viewer.user
        return Particulars(
            rank=self.cleaned_data["rank"] or Rank.NORMAL,
            rider=self.cleaned_data.get("rider", kept_rider),
            arms=self.arms() if isinstance(self, ArmsForm) else None,
            **self.values("name", "character"),
        )

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"particulars": self.particulars()}


class KnightAndArmsForm(KnightForm, ArmsForm):
    pass


class RosterForm(ListForm):
    roster = Text(
        "Paste the names",
        "One on each line, with a rank after a comma if it is not normal.",
        "Sir Guy, experienced\nDame Alix\nWat the Cook, non-fighter",
        rows=8,
        limit=None,
    )
    field_order = ["roster"]

    uses = Use
    subject = "joust/moves/roster_preview.html"

    def preview_for(self, viewer: Viewer, row: object) -> dict[str, Any]:
        tournament = row if isinstance(row, Tournament) else None
        return preview_of(viewer.campaign, tournament, self.text(), self.chosen())


class FieldSizeForm(MoveForm):
    size = Number("Knights", (1, MOST_GENERATED), initial=8)


class InventionForm(FieldSizeForm):
    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"number": self.cleaned_data["size"]}
