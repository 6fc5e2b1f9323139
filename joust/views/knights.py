"""Moves on knights."""

from django.template.defaultfilters import pluralize

from campaigns.heraldry import Arms
from campaigns.models import Campaign
from campaigns.moves import CAMPAIGN, Found, Move, gm, player
from joust import access
from joust.forms import knights as forms
from joust.models import Knight
from joust.rules.roster import Roster
from joust.services import knights
from joust.views.finders import KNIGHT
from joust.views.rosters import roster_page


def _keeper(at: Found[Knight]) -> None:
    access.require_keeper(at.viewer, at.row)


new_knight = Move(
    "c/<slug:slug>/knights/new/",
    "new_knight",
    on=CAMPAIGN,
    require=player,
    form=forms.KnightForm,
    form_args=lambda at: [at.viewer, None],
    service=knights.create_knight,
    heading="Add a knight",
    lead="Their arms are made from their name, and you can change them afterwards.",
    button="Add the knight",
    back="knights",
)

edit_knight = Move(
    "knights/<int:pk>/edit/",
    "edit_knight",
    on=KNIGHT,
    require=_keeper,
    form=forms.KnightAndArmsForm,
    form_args=lambda at: [at.viewer, at.row],
    edits=forms.particulars_of,
    service=knights.update_knight,
    heading="Edit {row}",
    template="joust/moves/knight.html",
    context=lambda at: {"arms": Arms.from_code(at.row.arms)},
)

delete_knight = Move(
    "knights/<int:pk>/delete/",
    "delete_knight",
    on=KNIGHT,
    require=_keeper,
    offered=lambda at: not at.row.has_history,
    service=knights.delete_knight,
    heading="Delete {row}?",
    lead="This cannot be undone.",
    button="Delete",
    notice="{row} is deleted.",
    leads_to="knights",
)


def _imported(at: Found[Campaign], roster: Roster | None) -> str:
    if roster is None:
        return ""
    count = len(roster.recruits)
    return " ".join([f"Imported {count} knight{pluralize(count)}.", *roster.remarks])


import_roster: Move[Campaign] = Move(
    "c/<slug:slug>/knights/import/",
    "import_roster",
    on=CAMPAIGN,
    require=gm,
    form=forms.RosterForm,
    service=knights.import_roster,
    heading="Import a roster",
    button="Import",
    notice=_imported,
    back="knights",
    view=lambda request, slug: roster_page(request, import_roster, slug),
)

generate = Move(
    "c/<slug:slug>/knights/generate/",
    "generate_knights",
    on=CAMPAIGN,
    require=gm,
    form=forms.InventionForm,
    service=knights.generate_knights,
    heading="Invent knights",
    button="Invent them",
    back="knights",
)
