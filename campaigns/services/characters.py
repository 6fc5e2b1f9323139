from collections.abc import Iterable

from django.db.models import RestrictedError
from django.shortcuts import get_object_or_404

from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.models import Campaign, Character, Contact, User
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.registry import game_apps
from campaigns.services.locking import locked, once
from campaigns.text import clean_line, clean_text, name_key


def create_character(
    campaign: Campaign,
    *,
    actor: User,
    name: str,
    description: str = "",
    owner: User | None,
    key: str = "",
) -> Character:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Character:
            viewer.require_player()
            return _save_character(viewer, Character(campaign=campaign), name, description, owner)

        sent = ("character", campaign.pk, name, description)
        return once(Character, make, actor=actor, key=key, sent=sent)


def update_character(
    character: Character, *, actor: User, name: str, description: str, owner: User | None
) -> Character:
    with locked(character.campaign_id, actor) as viewer:
        character = _editable(viewer, character.pk)
        former_id = character.owner_id
        _save_character(viewer, character, name, description, owner)
        if character.owner_id != former_id:
            for app in game_apps:
                app.owner_changed(character, former_id)
        return character


def delete_character(character: Character, *, actor: User) -> None:
    with locked(character.campaign_id, actor) as viewer:
        _delete(_editable(viewer, character.pk))


def create_contact(
    character: Character, *, actor: User, name: str, description: str = "", key: str = ""
) -> Contact:
    with locked(character.campaign_id, actor) as viewer:

        def make() -> Contact:
            contact = Contact(character=_editable(viewer, character.pk))
            _describe(contact, name, description, character.contacts.all())
            return contact

        sent = ("contact", character.pk, name, description)
        return once(Contact, make, actor=actor, key=key, sent=sent)


def update_contact(contact: Contact, *, actor: User, name: str, description: str) -> Contact:
    with locked(contact.character.campaign_id, actor) as viewer:
        contacts = _editable(viewer, contact.character_id).contacts.all()
        contact = get_object_or_404(contacts, pk=contact.pk)
        _describe(contact, name, description, contacts)
        return contact


def delete_contact(contact: Contact, *, actor: User) -> None:
    with locked(contact.character.campaign_id, actor) as viewer:
        _delete(get_object_or_404(_editable(viewer, contact.character_id).contacts, pk=contact.pk))


def _delete(person: Character | Contact) -> None:
    """A game that must not lose someone says so with `on_delete=RESTRICT`."""
    try:
        person.delete()
    except RestrictedError:
        raise conflict(
            f"{person} has a history in this campaign, so cannot be deleted.", code="has-history"
        ) from None


def _editable(viewer: Viewer, character_id: int) -> Character:
    character = get_object_or_404(viewer.campaign.characters, pk=character_id)
    viewer.require_editor(character)
    return character


def _save_character(
    viewer: Viewer, character: Character, name: str, description: str, owner: User | None
) -> Character:
    if not viewer.is_gm and owner != viewer.user:
        raise forbidden("Only a GM can give a character to someone else.", code="not-a-gm")
    if owner and role_in(viewer.campaign, owner) is None:
        raise Refusal(
            "A character can only be played by a member of its campaign.", code="not-a-member"
        )
    character.owner = owner
    _describe(character, name, description, viewer.campaign.characters.all())
    return character


def _describe(
    person: Character | Contact, name: str, description: str, peers: Iterable[Character | Contact]
) -> None:
    person.name = clean_line(name, "The name")
    person.description = clean_text(
        description, "The description", limits.POST_CHARACTERS, required=False
    )
    for peer in peers:
        if peer.pk != person.pk and name_key(peer.name) == name_key(person.name):
            raise conflict(
                f"There is already a {person._meta.verbose_name} named {peer.name}.",
                code="name-taken",
            )
    person.save()
