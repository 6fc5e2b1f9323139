"""What a success puts into the world, and how it is taken out. Call these under the lock."""

from advancement.models import Argument, Entry, Hook
from advancement.queries.consequences import contact_to_undo, hook_among_tries, is_as_argued
from advancement.rules.prompts import Kind
from advancement.services.arguing import contact_named
from advancement.services.chronicle import remove_entries, tell_the_world


def enter_world(argument: Argument) -> None:
    pick, character = argument.pick, argument.character
    if character and argument.contact_name and argument.contact is None:
        known = contact_named(character, argument.contact_name)
        argument.contact = known or character.contacts.create(name=argument.contact_name)
        argument.made_contact = known is None
        argument.save()
    entry = Entry.objects.create(
        campaign_id=pick.session.campaign_id,
        argument=argument,
        session=pick.session,
        kind=pick.kind,
        text=argument.text,
        character=character,
        contact=argument.contact,
    )
    tell_the_world(entry)
    if pick.kind == Kind.RUMOUR:
        _make_or_take_over_hook(argument)


def leave_world(argument: Argument) -> None:
    """What anyone has worked on since stays: `queries.consequences.what_stays` names it."""
    remove_entries(Entry.objects.filter(argument=argument))
    Hook.objects.filter(
        argument=argument,
        text=argument.text,
        status=Hook.Status.OPEN,
        predates_success=False,
    ).delete()
    if (earlier := argument.retry_of) and not Hook.objects.filter(argument=earlier).exists():
        taken_over = Hook.objects.filter(
            argument=argument, text=argument.text, predates_success=True
        )
        taken_over.update(argument=earlier, text=earlier.text)
    if (contact := contact_to_undo(argument)) and is_as_argued(contact):
        contact.delete()
        argument.contact = None


def hook_of(argument: Argument) -> Hook:
    """All the tries of one rumour share a hook."""
    return hook_among_tries(argument) or Hook.objects.create(
        campaign_id=argument.pick.session.campaign_id, argument=argument, text=argument.text
    )


def _make_or_take_over_hook(success: Argument) -> None:
    hook = hook_among_tries(success)
    if hook is None:
        hook_of(success)
        return
    if hook.argument and hook.text == hook.argument.text:
        hook.text = success.text
    hook.argument, hook.predates_success = success, True
    hook.save()
