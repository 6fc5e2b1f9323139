"""What a success puts into the world, and how it is taken out. Call these under the lock."""

from advancement.models import Argument, Entry, Hook
from advancement.rules.prompts import Kind
from advancement.services.arguing import contact_named


def enter_world(argument: Argument) -> None:
    pick, character = argument.pick, argument.character
    if character and argument.contact_name and argument.contact is None:
        known = contact_named(character, argument.contact_name)
        argument.contact = known or character.contacts.create(name=argument.contact_name)
        argument.made_contact = known is None
        argument.save()
    Entry.objects.create(
        campaign_id=pick.session.campaign_id,
        argument=argument,
        session=pick.session,
        kind=pick.kind,
        text=argument.text,
        character=character,
        contact=argument.contact,
    )
    if pick.kind == Kind.RUMOUR:
        hook_of(argument)


def leave_world(argument: Argument) -> None:
    """A contact that an argument brought in goes too, once no entry is about them."""
    Entry.objects.filter(argument=argument).delete()
    Hook.objects.filter(argument=argument).delete()
    contact = argument.contact
    if (
        contact
        and Argument.objects.filter(contact=contact, made_contact=True).exists()
        and not Entry.objects.filter(contact=contact).exists()
    ):
        contact.delete()
        argument.contact = None


def hook_of(argument: Argument) -> Hook:
    defaults = {"campaign_id": argument.pick.session.campaign_id, "text": argument.text}
    return Hook.objects.get_or_create(argument=argument, defaults=defaults)[0]
