"""Moves on knights."""

from django.template.defaultfilters import pluralize

from campaigns.heraldry import Arms
from campaigns.models import Campaign
from campaigns.moves import CAMPAIGN, Deletion, Edit, Found, Move, player
from campaigns.views.lists import list_page
from joust.forms import knights as forms
from joust.rules.roster import Roster
from joust.services import knights
from joust.views.finders import KNIGHT

new_knight = Move(
    CAMPAIGN / "knights/new",
    require=player,
    form=forms.KnightForm,
    needs=["name"],
    form_args=lambda at: [at.viewer, None],
    service=knights.create_knight,
    heading="Add a knight",
    lead="Their arms are made from their name, and you can change them afterwards.",
    button="Add the knight",
    back="knights",
)

edit_knight = Edit(
    KNIGHT / "edit",
    form=forms.KnightAndArmsForm,
    needs=["name"],
    edits=forms.particulars_of,
    service=knights.update_knight,
    template="joust/moves/knight.html",
    context=lambda at: {"arms": Arms.from_code(at.row.arms)},
)

delete_knight = Deletion(
    KNIGHT / "delete",
    offered=lambda at: not at.row.has_history,
    service=knights.delete_knight,
    notice="{row} is deleted.",
    leads_to="knights",
)


def _imported(at: Found[Campaign], roster: Roster | None) -> str:
    if roster is None:
        return ""
    count = len(roster.recruits)
    return " ".join([f"Imported {count} knight{pluralize(count)}.", *roster.remarks])


import_roster: Move[Campaign] = Move(
    CAMPAIGN / "knights/import",
    form=forms.RosterForm,
    needs=["roster"],
    service=knights.import_roster,
    heading="Import a roster",
    button="Import",
    notice=_imported,
    back="knights",
    view=lambda request, slug: list_page(request, import_roster, slug),
)

generate = Move(
    CAMPAIGN / "knights/generate",
    "generate_knights",
    form=forms.InventionForm,
    service=knights.generate_knights,
    heading="Invent knights",
    button="Invent them",
    back="knights",
)
