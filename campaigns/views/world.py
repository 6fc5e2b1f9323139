"""Moves on the world's entries."""

from functools import partial

from campaigns.forms.lists import WorldListForm
from campaigns.forms.world import EntryForm, MergeForm, NewEntryForm, details_of
from campaigns.models import Campaign, Character
from campaigns.models.characters import Kind
from campaigns.moves import CAMPAIGN, Edit, Found, Move, gm, player
from campaigns.services import appearances, listing, merging, world
from campaigns.views.finders import APPEARANCE, ENTRY
from campaigns.views.lists import list_page
from campaigns.world.entries import at_stake_in_merging
from campaigns.world.listing import Listing

new_world_entry = Move(
    CAMPAIGN / "world/new",
    require=player,
    form=NewEntryForm,
    needs=["name"],
    initial=lambda at: {"kind": at.query.get("kind", Kind.PERSON)},
    service=world.create_entry,
    heading="Add to the world",
    lead="Its page gathers whatever has named it in play, and whatever does from now on.",
    button="Add it",
    back="world",
    context=lambda at: {"tab": "world"},
)


def _listed(at: Found[Campaign], made: Listing | None) -> str:
    if made is None:
        return "That list is in the world already."
    skipped = ", ".join(str(one.line) for one in made.skipped[:20]) + "…" * bool(made.skipped[20:])
    return f"Added {len(made.newcomers):,} to the world." + f" Lines skipped: {skipped}." * bool(
        skipped
    )


import_list: Move[Campaign] = Move(
    CAMPAIGN / "world/import",
    form=WorldListForm,
    needs=["roster"],
    service=listing.import_list,
    heading="Add a list to the world",
    button="Add them",
    notice=_listed,
    back="world",
    context=lambda at: {"tab": "world"},
    view=lambda request, slug: list_page(request, import_list, slug),
)

edit_world_entry = Edit(
    ENTRY / "edit", form=EntryForm, edits=details_of, service=world.update_entry
)

hide_entry = Move(
    ENTRY / "hide",
    require=gm,
    offered=lambda at: not (at.row.hidden or at.row.owner_id),
    service=world.hide_entry,
    heading="Hide {row}?",
    lead="Only GMs will know of it, until one of them reveals it. What is already linked in play "
    "cannot be hidden.",
    button="Hide it",
)

reveal_entry = Move(
    ENTRY / "reveal",
    require=gm,
    offered=lambda at: at.row.hidden,
    service=world.reveal_entry,
    heading="Reveal {row}?",
    lead="Everyone will see its names, description and picture. The note stays with the GMs.",
    button="Reveal it",
    notice="{row} is revealed.",
)

retire_entry = Move(
    ENTRY / "retire",
    offered=lambda at: at.row.is_person and not at.row.retired,
    service=world.retire_entry,
    heading="Retire {row}?",
    lead="Their page and their history stay. They leave the company, and the table screen.",
    button="Retire them",
)

recall_entry = Move(
    ENTRY / "recall",
    offered=lambda at: at.row.retired,
    service=partial(world.retire_entry, retired=False),
    heading="Bring {row} back?",
    button="Bring them back",
)


def _merge_at_stake(at: Found[Character]) -> dict[str, str]:
    form = MergeForm(at.viewer, at.row, at.sent or at.query)
    into = form.cleaned_data["into"] if form.is_valid() else None
    return at_stake_in_merging(at.row, into) if into else {}


merge_entry = Move(
    ENTRY / "merge",
    require=gm,
    form=MergeForm,
    needs=["into"],
    initial=lambda at: {"into": at.query.get("into")},
    at_stake=_merge_at_stake,
    service=merging.merge_entries,
    heading="Merge {row}",
    lead="The two become one entry, with the names, descriptions, notes, ties and history of both. "
    "This cannot be undone.",
    button="Merge them",
    notice="They are one entry now.",
)

strike_appearance = Move(
    APPEARANCE / "strike",
    offered=lambda at: not at.row.struck,
    service=appearances.strike_appearance,
    heading="Is this not about {row.entry}?",
    lead="It leaves this page, and nothing else changes. You can put it back.",
    button="Strike the match",
    leads_to=lambda at, made: at.row.entry.get_absolute_url(),
)

restore_appearance = Move(
    APPEARANCE / "restore",
    offered=lambda at: at.row.struck,
    service=partial(appearances.strike_appearance, struck=False),
    heading="Put this back on the page of {row.entry}?",
    button="Put it back",
    leads_to=lambda at, made: at.row.entry.get_absolute_url(),
)
