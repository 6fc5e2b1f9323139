"""Making an argument, and changing it before the roll."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

from django.db.models import F, Q
from django.shortcuts import get_object_or_404

from advancement.access import require_author
from advancement.models import Argument, GameSession, Pick
from advancement.models.arguments import STANDING
from advancement.queries.arguments import made_by
from advancement.rules import arguments as rules
from advancement.rules.prompts import Kind
from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.models import Character, Contact, User
from campaigns.refusal import Refusal, conflict, enforce
from campaigns.services.locking import bump, locked, once
from campaigns.text import clean_line, clean_text, name_key


@dataclass(frozen=True)
class Claim:
    """An argument as it was sent. With `retry_of` and no text, it repeats that earlier one."""

    text: str = ""
    because: str = ""
    character_id: int | None = None
    contact: str = ""
    retry_of: int | None = None


def make_argument(
    session: GameSession, *, actor: User, pick_id: int | None, claim: Claim, key: str = ""
) -> Argument:
    with locked(session.campaign_id, actor) as viewer:

        def make() -> Argument:
            viewer.require_player()
            return file_argument(Argument(author=actor), session, pick_id, claim)

        sent = ("argument", session.pk, pick_id, *astuple(claim))
        return once(Argument, make, actor=actor, key=key, sent=sent)


def edit_argument(
    argument: Argument, *, actor: User, claim: Claim, seen: int | None = None
) -> Argument:
    """A7: an edit clears the target."""
    with amending(argument, actor) as (viewer, argument):
        require_author(viewer, argument)
        enforce(rules.bar_to_changing(argument.state))
        if argument.note and rules.bar_of_unseen_change(argument.state, seen):
            raise conflict(
                f"The GM has sent it back meanwhile, with this note: {argument.note}", "changed"
            )
        before = _wording(argument)
        _word(argument, replace(claim, character_id=claim.character_id or argument.character_id))
        if _wording(argument) != before or argument.note:
            argument.target, argument.note = None, ""
            save_change(argument)
        return argument


def withdraw_argument(argument: Argument, *, actor: User) -> None:
    with amending(argument, actor) as (viewer, argument):
        require_author(viewer, argument)
        enforce(rules.bar_to_changing(argument.state))
        argument.withdrawn = True
        save_change(argument)
        revive_earlier_try(argument)


@contextmanager
def amending(argument: Argument, actor: User) -> Iterator[tuple[Viewer, Argument]]:
    """The argument as it is under the lock."""
    with locked(argument.pick.session.campaign_id, actor) as viewer:
        arguments = Argument.objects.select_related("pick__session__campaign")
        yield viewer, get_object_or_404(arguments, pk=argument.pk)


def save_change(argument: Argument) -> None:
    argument.changed_in = bump(argument.pick.session)
    argument.save()


def revive_earlier_try(retry: Argument) -> None:
    """A9: a try that stayed lapsed in a reopened phase did so only because of this retry."""
    lapsed = Argument.objects.filter(STANDING, lapsed=True, pick__phase=F("pick__session__phase"))
    for earlier in lapsed.filter(pk=retry.retry_of_id or 0).select_related("pick__session"):
        earlier.lapsed = False
        save_change(earlier)


def file_argument(
    argument: Argument, session: GameSession, pick_id: int | None, claim: Claim
) -> Argument:
    """A2, A6, A9. Call it under the lock, with an argument that says only who is making it."""
    pick = Pick.objects.select_related("session").filter(session=session, pk=pick_id or 0).first()
    if pick is None:
        raise Refusal("Choose one of this game session's prompts to answer.", code="unknown-prompt")
    enforce(rules.bar_to_arguing(pick.session.phase, pick.phase))
    argument.pick = pick
    _word(argument, _link_to_earlier_try(argument, claim) if claim.retry_of else claim)
    if pick.arguments.filter(STANDING, _same_speaker(argument, claim)).exists():
        raise conflict(
            f"{argument.speaker} has already answered this prompt. "
            "A player makes one argument for each prompt in a phase.",
            code="already-answered",
        )
    save_change(argument)
    return argument


def character_in(session: GameSession, character_id: int) -> Character:
    character = Character.objects.filter(campaign=session.campaign_id, pk=character_id).first()
    if character is None:
        raise Refusal("Choose a character from this campaign.", code="unknown-character")
    return character


def contact_named(character: Character, name: str) -> Contact | None:
    contacts = character.contacts.all()
    return next((one for one in contacts if name_key(one.name) == name_key(name)), None)


def _same_speaker(argument: Argument, claim: Claim) -> Q:
    if argument.author is None:
        return Q(at_table=True, character=claim.character_id or 0)
    campaign = argument.pick.session.campaign
    return made_by(Viewer(campaign, argument.author, role_in(campaign, argument.author)))


def _link_to_earlier_try(argument: Argument, claim: Claim) -> Claim:
    own = Argument.objects.filter(
        _same_speaker(argument, claim), pick__session__campaign=argument.pick.session.campaign_id
    )
    earlier = own.select_related("pick__session").filter(pk=claim.retry_of or 0).first()
    if earlier is None:
        raise Refusal(
            "Only a player's own earlier argument in this campaign can be made again.",
            code="not-your-argument",
        )
    enforce(rules.bar_to_retrying(earlier.state, earlier.pick.moment, argument.pick.moment))
    if earlier.retries.filter(STANDING).exists():
        raise conflict("That argument has already been made again.", code="made-again")
    argument.retry_of, argument.attempt = earlier, earlier.attempt + 1
    argument.contact, argument.contact_name = earlier.contact, earlier.contact_name
    character_id = claim.character_id or earlier.character_id
    # At the table, the character that was chosen says who speaks, and not whom it is about.
    if argument.at_table and argument.pick.names_a_character:
        character_id = earlier.character_id or character_id
    contact = claim.contact or earlier.contact_now
    if not claim.text.strip():
        return Claim(earlier.text, claim.because or earlier.because, character_id, contact)
    contact = contact if argument.at_table else claim.contact
    return Claim(claim.text, claim.because, character_id, contact)


def _word(argument: Argument, claim: Claim) -> None:
    pick = argument.pick
    argument.text = clean_text(claim.text, "What happens", limits.POST_CHARACTERS)
    argument.because = clean_text(claim.because, "The why", limits.POST_CHARACTERS, required=False)
    if claim.character_id is not None:
        argument.character = character_in(pick.session, claim.character_id)
    elif pick.names_a_character:
        raise Refusal(
            f"A {pick.kind} argument is about someone. Choose the character.",
            code="character-needed",
        )
    is_bond = pick.kind == Kind.BOND
    _name_contact(argument, claim.contact if is_bond else "")


def _name_contact(argument: Argument, typed: str) -> None:
    """The name that it had for a contact still means that contact, though they were renamed."""
    name, known = clean_line(typed, "The contact's name", required=False), argument.contact
    found = contact_named(argument.character, name) if argument.character and name else None
    is_the_old_name = name_key(name) == name_key(argument.contact_name)
    if found is None and known and known.character == argument.character and is_the_old_name:
        found, name = known, known.name
    argument.contact, argument.contact_name = found, name


def _wording(argument: Argument) -> tuple[object, ...]:
    contact = argument.contact_id or argument.contact_name
    return argument.text, argument.because, argument.character_id, contact
