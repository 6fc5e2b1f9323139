from collections.abc import Iterable

from django.db.models import RestrictedError
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.models import Campaign, Character, Contact, Picture, User
from campaigns.models.characters import Kind
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.services.appearances import rematch
from campaigns.services.locking import locked, once
from campaigns.services.world import Details, clean_edit, editable, require_own, write_entry
from campaigns.text import clean_line, name_key
from campaigns.world.entries import namesake_of


def create_character(
    campaign: Campaign,
    *,
    actor: User,
    name: str,
    description: str = "",
    owner: User | None,
    key: str = "",
    npc: bool = False,
) -> Character:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Character:
            viewer.require_player()
            require_own(viewer, owner)
            details = Details(name=name, description=description, owner=owner)
            return write_entry(viewer, Character(campaign=campaign, npc=npc), details)

        sent = ("character", campaign.pk, name, description)
        return once(Character, make, actor=actor, key=key, sent=sent)


def update_character(
    character: Character, *, actor: User, name: str, description: str, owner: User | None
) -> Character:
    with locked(character.campaign_id, actor) as viewer:
        character = editable(viewer, character.pk)
        require_own(viewer, owner)
        # Whoever only added them does not come to play them by an edit.
        owner = owner if viewer.is_gm else character.owner
        return write_entry(
            viewer, character, Details(name=name, description=description, owner=owner)
        )


def delete_character(character: Character, *, actor: User) -> None:
    """Any entry. A player cannot know of a GM's note, so one that has a note lives on, hidden."""
    with locked(character.campaign_id, actor) as viewer:
        entry = editable(viewer, character.pk)
        if not viewer.can_delete(entry):
            raise forbidden(
                f"Only a GM, or whoever plays {entry}, can do that.", code="not-your-character"
            )
        _delete(entry)
        if entry.secret and not viewer.is_gm:
            entry.hidden, entry.owner, entry.added_by = True, None, None
            entry.save()
        else:
            Picture.objects.filter(pk=entry.picture_id or 0).delete()
        rematch(entry.campaign_id, entry.names)


def create_contact(
    character: Character,
    *,
    actor: User,
    name: str,
    description: str = "",
    key: str = "",
    person: Character | None = None,
) -> Contact:
    """With a `person` and no name, it takes theirs."""
    with locked(character.campaign_id, actor) as viewer:

        def make() -> Contact:
            contact = Contact(character=editable(viewer, character.pk))
            if contact.character.hidden or not contact.character.is_person:
                raise conflict("Only a person who is not hidden has contacts.", code="no-contacts")
            contact.person = person and _to_tie(viewer, contact, person)
            called = name if name.strip() or not contact.person else contact.person.name
            _describe(contact, called, description, character.contacts.all())
            return contact

        sent = ("contact", character.pk, name, description, *([person.pk] if person else []))
        return once(Contact, make, actor=actor, key=key, sent=sent)


def update_contact(contact: Contact, *, actor: User, name: str, description: str) -> Contact:
    with locked(contact.character.campaign_id, actor) as viewer:
        contacts = editable(viewer, contact.character_id).contacts.all()
        contact = get_object_or_404(contacts, pk=contact.pk)
        former = contact.name
        _describe(contact, name, description, contacts)
        if contact.name != former:
            rematch(viewer.campaign.pk, [contact.name])
        return contact


def tie_contact(
    contact: Contact, *, actor: User, person: Character | None = None, is_new: bool = False
) -> Contact:
    """W7. `is_new` adds a person of the contact's name to the world. With neither, it unties."""
    with locked(contact.character.campaign_id, actor) as viewer:
        contact = get_object_or_404(editable(viewer, contact.character_id).contacts, pk=contact.pk)
        if is_new and not person:
            person = namesake_of(contact.name, viewer.campaign.characters.all()) or write_entry(
                viewer,
                Character(campaign=viewer.campaign, added_by=actor, npc=True),
                Details(kind=Kind.PERSON, name=contact.name),
            )
        contact.person = person and _to_tie(viewer, contact, person)
        contact.save()
        rematch(viewer.campaign.pk, [contact.name])
        return contact


def delete_contact(contact: Contact, *, actor: User) -> None:
    with locked(contact.character.campaign_id, actor) as viewer:
        _delete(get_object_or_404(editable(viewer, contact.character_id).contacts, pk=contact.pk))


def _to_tie(viewer: Viewer, contact: Contact, person: Character) -> Character:
    found = viewer.campaign.characters.exclude(pk=contact.character_id).filter(pk=person.pk).first()
    if found is None:
        raise Refusal("Choose another person of this world.", code="unknown-character")
    if found.ties.filter(character=contact.character_id).exclude(pk=contact.pk or 0).exists():
        raise conflict(f"{found} is already a contact of {contact.character}.", code="name-taken")
    return found


def _delete(person: Character | Contact) -> None:
    """A game that must not lose someone says so with `on_delete=RESTRICT`."""
    try:
        person.delete()
    except RestrictedError:
        raise conflict(
            f"{person} has a history in this campaign, so cannot be deleted.", code="has-history"
        ) from None


def _describe(contact: Contact, name: str, description: str, peers: Iterable[Contact]) -> None:
    contact.name = clean_line(name, "The name")
    contact.description = clean_edit(description, contact.description, "The description")
    for peer in peers:
        if peer.pk != contact.pk and name_key(peer.name) == name_key(contact.name):
            raise conflict(f"There is already a contact named {peer.name}.", code="name-taken")
    contact.save()
