"""W1, W2: adding to the world, and what only a GM may know of it."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.models import Campaign, Character, Role, User
from campaigns.models.characters import Kind
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.registry import game_apps
from campaigns.services.appearances import rematch
from campaigns.services.locking import locked, once
from campaigns.text import clean_line, clean_text, name_key
from campaigns.world.entries import has_links, is_in_play, namesake_of, too_many_names


class Details(TypedDict, total=False):
    """What is left out stays as it is."""

    kind: str
    name: str
    description: str
    # One on each line.
    aliases: str
    secret: str
    npc: bool
    owner: User | None


def create_entry(
    campaign: Campaign,
    *,
    actor: User,
    hidden: bool = False,
    key: str = "",
    **details: Unpack[Details],
) -> Character:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Character:
            viewer.require_player()
            if hidden:
                viewer.require_gm()
            entry = Character(campaign=viewer.campaign, added_by=actor, npc=True, hidden=hidden)
            return write_entry(viewer, entry, details)

        sent = ("world", campaign.pk, hidden, *map(str, details.values()))
        return once(Character, make, actor=actor, key=key, sent=sent)


def update_entry(entry: Character, *, actor: User, **details: Unpack[Details]) -> Character:
    with locked(entry.campaign_id, actor) as viewer:
        return write_entry(viewer, editable(viewer, entry.pk), details)


def retire_entry(entry: Character, *, actor: User, retired: bool = True) -> Character:
    with locked(entry.campaign_id, actor) as viewer:
        entry = editable(viewer, entry.pk)
        if not entry.is_person:
            raise conflict("Only a person can be retired.", code="not-a-person")
        entry.retired = retired
        entry.save()
        return entry


def hide_entry(entry: Character, *, actor: User) -> Character:
    with locked(entry.campaign_id, actor) as viewer:
        viewer.require_gm()
        entry = editable(viewer, entry.pk)
        if not entry.hidden and is_in_play(entry):
            raise conflict(
                f"{entry} is already linked in play, so cannot be hidden. "
                "Keep what is secret in the note for GMs.",
                code="in-play",
            )
        return _set_hidden(entry, hidden=True)


def reveal_entry(entry: Character, *, actor: User) -> Character:
    with locked(entry.campaign_id, actor) as viewer:
        viewer.require_gm()
        entry = editable(viewer, entry.pk)
        if entry.hidden and namesake_of(entry.name, viewer.entries.filter(hidden=False)):
            raise conflict(
                f"The players already know of another {entry}. Merge the two, or rename one.",
                code="name-taken",
            )
        return _set_hidden(entry, hidden=False)


def adopt(viewer: Viewer, newcomers: Iterable[tuple[str, str, str]], added_by: User | None) -> None:
    """Under the lock. Adds each kind, name and description that is not yet known."""
    known, names = Character.known.filter(campaign=viewer.campaign), []
    for kind, name, description in newcomers:
        if not namesake_of(name, known):
            Character(
                campaign=viewer.campaign,
                kind=kind,
                name=name,
                description=description,
                npc=True,
                added_by=added_by,
            ).save()
            names.append(name)
    rematch(viewer.campaign.pk, names)


def editable(viewer: Viewer, pk: int) -> Character:
    entry = get_object_or_404(viewer.entries, pk=pk)
    viewer.require_editor(entry)
    return entry


def write_entry(viewer: Viewer, entry: Character, details: Details) -> Character:
    """Under the lock, for someone who may edit it."""
    names, former_id = set(entry.names) if entry.pk else set(), entry.owner_id
    _name(viewer, entry, details)
    _describe(viewer, entry, details)
    _cast(viewer, entry, details)
    is_new = entry.pk is None
    entry.save()
    rematch(entry.campaign_id, names ^ set(entry.names))
    if entry.owner_id != former_id and not is_new:
        for app in game_apps:
            app.owner_changed(entry, former_id)
    return entry


def _name(viewer: Viewer, entry: Character, details: Details) -> None:
    """A player is never refused for a name that is hidden from them."""
    name = clean_line(details.get("name", entry.name), "The name")
    others = viewer.entries.exclude(pk=entry.pk or 0)
    if name_key(name) != name_key(entry.name) and (other := namesake_of(name, others)):
        noun = "hidden " * other.hidden + ("character" if other.is_person else other.kind)
        raise conflict(f"There is already a {noun} named {other.name}.", code="name-taken")
    listed = clean_edit(details.get("aliases", entry.aliases), entry.aliases, "The other names")
    typed = [line for line in listed.splitlines() if line.strip()]
    # A merge may have left more than the limit, and that must not stop an edit.
    if len(typed) > max(limits.OTHER_NAMES, len(entry.other_names)):
        raise too_many_names()
    entry.name = name
    entry.aliases = other_names_among(name, (clean_line(one, "Another name") for one in typed))


def other_names_among(name: str, names: Iterable[str]) -> str:
    first = {name_key(name): name}
    for one in names:
        first.setdefault(name_key(one), one)
    return "\n".join([*first.values()][1:])


def clean_edit(text: str, before: str, what: str) -> str:
    """A merge may have left a text over the limit, and it may then stay as long as it was."""
    return clean_text(text, what, max(limits.POST_CHARACTERS, len(before)), required=False)


def require_own(viewer: Viewer, owner: User | None) -> None:
    if not viewer.is_gm and owner != viewer.user:
        raise forbidden("Only a GM can give a character to someone else.", code="not-a-gm")


def _describe(viewer: Viewer, entry: Character, details: Details) -> None:
    if "description" in details:
        entry.description = clean_edit(details["description"], entry.description, "The description")
    if "secret" in details:
        viewer.require_gm()
        entry.secret = clean_edit(details["secret"], entry.secret, "The note")


def _cast(viewer: Viewer, entry: Character, details: Details) -> None:
    kind, owner = details.get("kind", entry.kind), details.get("owner", entry.owner)
    if kind not in Kind.values:
        raise Refusal("An entry is a person, a place or a thing.", code="unknown-kind")
    if kind != entry.kind and entry.pk and entry.is_person and has_links(entry):
        raise conflict(f"{entry} is in play as a person, and so stays one.", code="in-play")
    npc = details.get("npc", entry.npc)
    if not viewer.is_gm and entry.npc and not npc and owner is None:
        owner = viewer.user
    if kind != Kind.PERSON:
        owner, npc, entry.retired = None, True, False
    if kind != Kind.PLACE:
        entry.x = entry.y = None
    if owner != entry.owner:
        require_own(viewer, owner)
        role = owner and role_in(viewer.campaign, owner)
        if owner and not role:
            raise Refusal(
                "A character can only be played by a member of its campaign.", code="not-a-member"
            )
        if owner and entry.hidden:
            raise conflict("Nobody can play a character who is hidden.", code="hidden")
        # An NPC who is handed to a player is theirs to speak for.
        npc = npc and not (entry.pk and role == Role.PLAYER)
    entry.kind, entry.owner, entry.npc = kind, owner, npc


def _set_hidden(entry: Character, *, hidden: bool) -> Character:
    if entry.hidden != hidden:
        entry.hidden, entry.known_since = hidden, timezone.now()
        entry.save()
        rematch(entry.campaign_id, entry.names)
    return entry
