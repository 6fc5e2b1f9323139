from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.campaigns import CharacterForm, ContactForm
from campaigns.forms.edits import writing_at_stake
from campaigns.moves import CAMPAIGN, Deletion, Edit, Move, player
from campaigns.moves.offers import Offers
from campaigns.registry import game_apps
from campaigns.services import characters
from campaigns.views.finders import CHARACTER, CONTACT
from campaigns.views.paging import page_of


@require_safe
def character(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    shares = [app.character_parts(found) for app in game_apps]
    page = page_of(request, found.contacts.all(), 30, anchor="contacts")
    context = {
        "page": page,
        "viewer": viewer,
        "tab": "company",
        "character": found,
        "offers": Offers(viewer, found),
        "parts": [share.part for share in shares if share.part],
        "contacts": [
            (contact, [part for share in shares if (part := share.by_contact_id.get(contact.pk))])
            for contact in page
        ],
    }
    return render(request, "campaigns/character.html", context)


new_character = Move(
    CAMPAIGN / "characters/new",
    require=player,
    form=CharacterForm,
    service=characters.create_character,
    heading="Add a character",
    button="Add",
    back="company",
)

edit_character = Edit(
    CHARACTER / "edit",
    form=CharacterForm,
    service=characters.update_character,
)

delete_character = Deletion(
    CHARACTER / "delete",
    offered=lambda at: not queries.has_history(at.row),
    at_stake=lambda at: writing_at_stake(
        ("Description", at.row.description),
        *((f"Contact {one}", one.description or "no description") for one in at.row.contacts.all()),
    ),
    service=characters.delete_character,
    lead="Their contacts go too. This cannot be undone.",
    notice="{row} is deleted.",
    leads_to="company",
)

new_contact = Move(
    CHARACTER / "contacts/new",
    form=ContactForm,
    service=characters.create_contact,
    heading="Whom does {row} know?",
    button="Add the contact",
)

edit_contact = Edit(
    CONTACT / "edit",
    form=ContactForm,
    service=characters.update_contact,
)

delete_contact = Deletion(
    CONTACT / "delete",
    offered=lambda at: at.row.pk not in at.row.character.held_contact_ids,
    at_stake=lambda at: writing_at_stake(("Description", at.row.description)),
    service=characters.delete_contact,
    notice="{row} is deleted.",
)
