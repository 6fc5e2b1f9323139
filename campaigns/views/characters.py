from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.base import ConfirmationForm, attributes
from campaigns.forms.campaigns import CharacterForm, ContactForm
from campaigns.forms.edits import writing_at_stake
from campaigns.models import Character, Contact
from campaigns.moves import CAMPAIGN, Found, Move, player
from campaigns.moves.offers import Offers
from campaigns.registry import game_apps
from campaigns.services import characters
from campaigns.views.finders import CHARACTER, CONTACT


@require_safe
def character(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    shares = [app.character_parts(found) for app in game_apps]
    context = {
        "viewer": viewer,
        "tab": "company",
        "character": found,
        "offers": Offers(viewer, found),
        "parts": [share.part for share in shares if share.part],
        "contacts": [
            (contact, [part for share in shares if (part := share.by_contact_id.get(contact.pk))])
            for contact in found.contacts.all()
        ],
    }
    return render(request, "campaigns/character.html", context)


def _editor(at: Found[Character]) -> None:
    at.viewer.require_editor(at.row)


def _contacts_editor(at: Found[Contact]) -> None:
    at.viewer.require_editor(at.row.character)


new_character = Move(
    "c/<slug:slug>/characters/new/",
    "new_character",
    on=CAMPAIGN,
    require=player,
    form=CharacterForm,
    form_args=lambda at: [at.viewer],
    service=characters.create_character,
    heading="Add a character",
    button="Add",
    back="company",
)

edit_character = Move(
    "characters/<int:pk>/edit/",
    "edit_character",
    on=CHARACTER,
    require=_editor,
    form=CharacterForm,
    form_args=lambda at: [at.viewer],
    edits=attributes("name", "description", "owner"),
    service=characters.update_character,
    heading="Edit {row}",
)

delete_character = Move(
    "characters/<int:pk>/delete/",
    "delete_character",
    on=CHARACTER,
    require=_editor,
    offered=lambda at: not queries.has_history(at.row),
    form=ConfirmationForm,
    at_stake=lambda at: writing_at_stake(
        ("Description", at.row.description),
        *((f"Contact {one}", one.description or "no description") for one in at.row.contacts.all()),
    ),
    service=characters.delete_character,
    heading="Delete {row}?",
    lead="Their contacts go too. This cannot be undone.",
    button="Delete",
    notice="{row} is deleted.",
    leads_to="company",
)

new_contact = Move(
    "characters/<int:pk>/contacts/new/",
    "new_contact",
    on=CHARACTER,
    require=_editor,
    form=ContactForm,
    service=characters.create_contact,
    heading="Whom does {row} know?",
    button="Add the contact",
)

edit_contact = Move(
    "contacts/<int:pk>/edit/",
    "edit_contact",
    on=CONTACT,
    require=_contacts_editor,
    form=ContactForm,
    edits=attributes("name", "description"),
    service=characters.update_contact,
    heading="Edit {row}",
)

delete_contact = Move(
    "contacts/<int:pk>/delete/",
    "delete_contact",
    on=CONTACT,
    require=_contacts_editor,
    offered=lambda at: at.row.pk not in at.row.character.held_contact_ids,
    form=ConfirmationForm,
    at_stake=lambda at: writing_at_stake(("Description", at.row.description)),
    service=characters.delete_contact,
    heading="Delete {row}?",
    lead="This cannot be undone.",
    button="Delete",
    notice="{row} is deleted.",
)
