"""A11: the entries that a GM writes."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from advancement.models import Entry, GameSession
from advancement.rules.prompts import PERSONAL_KINDS, Kind
from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Campaign, Character, Contact, User
from campaigns.refusal import Refusal, conflict
from campaigns.services.locking import bump, locked, once
from campaigns.text import clean_text


@dataclass(frozen=True)
class Writing:
    text: str
    kind: str = Entry.HISTORY
    session: GameSession | None = None
    character: Character | None = None
    contact: Contact | None = None


def add_entry(campaign: Campaign, *, actor: User, writing: Writing, key: str = "") -> Entry:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Entry:
            viewer.require_gm()
            return _write(Entry(campaign=campaign), writing)

        sent = ("entry", campaign.pk, writing.text, writing.kind)
        return once(Entry, make, actor=actor, key=key, sent=sent)


def update_entry(entry: Entry, *, actor: User, writing: Writing) -> Entry:
    with locked(entry.campaign_id, actor) as viewer:
        return _write(_own_entry(viewer, entry), writing)


def delete_entry(entry: Entry, *, actor: User) -> None:
    with locked(entry.campaign_id, actor) as viewer:
        entry = _own_entry(viewer, entry)
        entry.delete()
        _refresh_briefs(entry.session_id)


def _own_entry(viewer: Viewer, entry: Entry) -> Entry:
    viewer.require_gm()
    if entry.argument_id:
        raise conflict(
            "A success happens exactly as argued. To undo it, strike the argument.",
            code="argued-entry",
        )
    return get_object_or_404(Entry, pk=entry.pk)


def _write(entry: Entry, writing: Writing) -> Entry:
    entry.text = clean_text(writing.text, "The entry", limits.POST_CHARACTERS)
    contact = writing.contact
    character = writing.character or (contact.character if contact else None)
    if writing.kind not in (Entry.HISTORY, *Kind):
        raise Refusal("Choose the entry's kind from the list.", code="unknown-kind")
    if any(row and row.campaign_id != entry.campaign_id for row in (writing.session, character)):
        raise Refusal(
            "Choose a game session and a character of this campaign.", code="other-campaign"
        )
    if writing.kind in PERSONAL_KINDS and character is None:
        raise Refusal(
            f"A {writing.kind} entry is about someone. Choose the character.",
            code="character-needed",
        )
    if contact and (writing.kind != Kind.BOND or contact.character != character):
        raise Refusal(
            "Only a bond has a contact, who must be one of that character's contacts.",
            code="wrong-contact",
        )
    was_in = entry.session_id
    entry.kind, entry.session = writing.kind, writing.session
    entry.character, entry.contact = character, contact
    entry.save()
    _refresh_briefs(was_in, entry.session_id)
    return entry


def _refresh_briefs(*session_ids: int | None) -> None:
    for session in GameSession.objects.filter(pk__in=filter(None, session_ids)):
        bump(session)
