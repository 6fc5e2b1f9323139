"""What an argument has put into the world, and what of that has become other people's work."""

from advancement.models import Argument, Entry, Hook
from advancement.rules.arguments import Status
from campaigns.models import Contact


def hook_among_tries(argument: Argument) -> Hook | None:
    """The hook of this argument, or else of any earlier or later try of it."""
    first = argument
    while first.retry_of:
        first = first.retry_of
    tries, newest = [], [first.pk]
    while newest:
        tries += newest
        newest = list(Argument.objects.filter(retry_of__in=newest).values_list("pk", flat=True))
    hooks = Hook.objects.filter(argument__in=tries).select_related("argument").order_by("pk")
    return hooks.filter(argument=argument).first() or hooks.first()


def contact_to_undo(argument: Argument) -> Contact | None:
    """Its contact, if an argument brought them in and no entry is about them any more."""
    contact = argument.contact
    was_argued_in = contact and Argument.objects.filter(contact=contact, made_contact=True).exists()
    return contact if was_argued_in and not Entry.objects.filter(contact=contact).exists() else None


def is_as_argued(contact: Contact) -> bool:
    makers = Argument.objects.filter(contact=contact, made_contact=True)
    is_bare = not (contact.description or contact.person_id)
    return is_bare and makers.filter(contact_name=contact.name).exists()


def what_stays(argument: Argument) -> str:
    """For the GM who has just struck it, or corrected its die."""
    if argument.status == Status.SUCCEEDED:
        return ""
    sentences = []
    if hook_among_tries(argument):
        sentences.append("Its hook stays, because a GM has worked on it.")
    if contact := contact_to_undo(argument):
        sentences.append(f"The contact {contact} stays, because someone has written about them.")
    return " ".join(sentences)
