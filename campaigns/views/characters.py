from django.http import HttpRequest, HttpResponse

from campaigns import queries
from campaigns.forms.campaigns import CharacterForm, ContactForm, NewCharacterForm
from campaigns.forms.edits import writing_at_stake
from campaigns.forms.world import NewContactForm, TieForm
from campaigns.models import Character, Contact
from campaigns.moves import CAMPAIGN, Deletion, Edit, Found, Move, player
from campaigns.paths import path_to
from campaigns.services import characters
from campaigns.views.entries import entry_page
from campaigns.views.finders import CHARACTER, CONTACT
from campaigns.world.entries import namesake_of


def character(request: HttpRequest, pk: int) -> HttpResponse:
    return entry_page(request, pk)


new_character = Move(
    CAMPAIGN / "characters/new",
    require=player,
    form=NewCharacterForm,
    needs=["name"],
    service=characters.create_character,
    heading="Add a character",
    button="Add",
    back="company",
)

edit_character = Edit(
    CHARACTER / "edit",
    form=CharacterForm,
    needs=["name"],
    service=characters.update_character,
)

delete_character = Deletion(
    CHARACTER / "delete",
    offered=lambda at: at.viewer.can_delete(at.row) and not queries.has_history(at.row),
    at_stake=lambda at: writing_at_stake(
        ("Description", at.row.description),
        ("Note for GMs", at.row.secret if at.viewer.is_gm else ""),
        *((f"Contact {one}", one.description or "no description") for one in at.row.contacts.all()),
    ),
    service=characters.delete_character,
    lead=lambda at: "Their contacts go too. " * at.row.is_person + "This cannot be undone.",
    notice="{row} is deleted.",
    leads_to=lambda at, made: path_to("world" if at.row.npc else "company", at.campaign.slug),
)

new_contact = Move(
    CHARACTER / "contacts/new",
    offered=lambda at: at.row.is_person and not at.row.hidden,
    form=NewContactForm,
    service=characters.create_contact,
    heading="Whom does {row} know?",
    button="Add the contact",
)

edit_contact = Edit(
    CONTACT / "edit",
    form=ContactForm,
    needs=["name"],
    service=characters.update_contact,
)


def _likely_person(at: Found[Contact]) -> dict[str, Character | None]:
    return {"person": at.row.person or namesake_of(at.row.name, at.campaign.characters.all())}


tie_contact = Move(
    CONTACT / "person",
    form=TieForm,
    initial=_likely_person,
    service=characters.tie_contact,
    heading="Who is {row}, in the world?",
    lead="Several characters can know one person, whose page then shows all those ties. "
    "What is written here stays, as the account of this one.",
)

delete_contact = Deletion(
    CONTACT / "delete",
    offered=lambda at: at.row.pk not in at.row.character.held_contact_ids,
    at_stake=lambda at: writing_at_stake(("Description", at.row.description)),
    service=characters.delete_contact,
    notice="{row} is deleted.",
)
