"""A11: the entries that a GM writes."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from advancement.models import Entry, GameSession
from advancement.queries.annals import annal_of
from advancement.rules.prompts import PERSONAL_KINDS, PLAYED_PHASES, Kind
from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Campaign, Character, Contact, User
from campaigns.refusal import Refusal, conflict
from campaigns.services import appearances
from campaigns.services.locking import bump, locked, once
from campaigns.text import clean_text
from campaigns.world.kinds import Deed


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
        remove_entries(Entry.objects.filter(pk=entry.pk))
        refresh_sessions(entry.session_id)


def write_deed(campaign_id: int, deed: Deed) -> None:
    """W6. With no game session of its own, it goes under the last that was played."""
    sessions = GameSession.objects.filter(campaign=campaign_id)
    own = sessions.filter(pk=deed.session_id or 0).first()
    session = own or sessions.filter(phase__in=PLAYED_PHASES).order_by("number").last()
    entry = Entry.objects.filter(campaign=campaign_id, source=deed.source).first()
    _save_deed(entry or Entry(campaign_id=campaign_id, source=deed.source, session=session), deed)


def amend_deed(campaign_id: int, deed: Deed) -> None:
    for entry in Entry.objects.filter(campaign=campaign_id, source=deed.source, reworded=False):
        if (entry.text, entry.character_id) != (deed.text, deed.entry_id):
            _save_deed(entry, deed)


def erase_deed(campaign_id: int, source: str) -> None:
    entries = Entry.objects.filter(campaign=campaign_id, source=source)
    session_ids = list(entries.values_list("session", flat=True))
    remove_entries(entries)
    refresh_sessions(*session_ids)


def _save_deed(entry: Entry, deed: Deed) -> None:
    entry.text, entry.reworded = deed.text, False
    if entry.kind == Entry.HISTORY:
        entry.character_id = deed.entry_id
    entry.save()
    tell_the_world(entry)
    refresh_sessions(entry.session_id)


def tell_the_world(entry: Entry) -> None:
    appearances.renote(entry.campaign_id, annal_of(entry), [entry.pk])


def remove_entries(entries: QuerySet[Entry]) -> None:
    for entry in entries:
        appearances.forget(annal_of(entry), entry.pk)
        entry.delete()


def _own_entry(viewer: Viewer, entry: Entry) -> Entry:
    viewer.require_gm()
    if entry.argument_id:
        raise conflict(
            "A success happens exactly as argued. To undo it, strike the argument.",
            code="argued-entry",
        )
    return get_object_or_404(Entry, pk=entry.pk)


def _write(entry: Entry, writing: Writing) -> Entry:
    text = clean_text(writing.text, "The entry", limits.POST_CHARACTERS)
    entry.text, entry.reworded = text, bool(entry.source) and (entry.reworded or text != entry.text)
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
    tell_the_world(entry)
    refresh_sessions(was_in, entry.session_id)
    return entry


def refresh_sessions(*session_ids: int | None) -> None:
    for session in GameSession.objects.filter(pk__in=filter(None, session_ids)):
        bump(session)
