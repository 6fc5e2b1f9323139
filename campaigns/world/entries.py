"""Lists of entries, and how they stand to each other and to the games."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from django.db.models import Count, ManyToOneRel, Model, Q, QuerySet

from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Appearance, Character, MergedEntry
from campaigns.models.characters import Kind
from campaigns.refusal import Refusal
from campaigns.registry import game_apps
from campaigns.search.names import Menu, Name
from campaigns.text import name_key
from campaigns.text.names import sort_key

_PEOPLE = Q(kind=Kind.PERSON)
FILTERS = {
    "people": ("People", _PEOPLE),
    "players": ("Player characters", _PEOPLE & Q(npc=False, retired=False)),
    "npcs": ("NPCs", _PEOPLE & Q(npc=True, retired=False)),
    "places": ("Places", Q(kind=Kind.PLACE)),
    "things": ("Things", Q(kind=Kind.THING)),
    "retired": ("Retired", Q(retired=True)),
    "hidden": ("Hidden", Q(hidden=True)),
}


def listed(viewer: Viewer, show: str = "") -> QuerySet[Character]:
    rows = viewer.entries.select_related("owner", "picture").order_by("retired", "sort_key", "pk")
    return rows.filter(FILTERS[show][1]) if show in FILTERS else rows


def filters_for(viewer: Viewer) -> list[tuple[str, str, int]]:
    """Each filter that lets something through, with its label and how many."""
    counted = {f"of_{name}": Count("pk", filter=which) for name, (_, which) in FILTERS.items()}
    counts = viewer.entries.aggregate(all=Count("pk"), **counted)
    rows = [(name, label, counts[f"of_{name}"]) for name, (label, _) in FILTERS.items()]
    return [row for row in [("", "All", counts["all"]), *rows] if row[2]]


def every_name(entries: QuerySet[Character]) -> Iterator[Name]:
    """For finding an entry by any of its names."""
    for pk, name, key, aliases in entries.values_list("pk", "name", "sort_key", "aliases"):
        yield Name(pk, name, b" ".join([bytes(key), *map(sort_key, aliases.splitlines())]))


def _marked_names(entries: QuerySet[Character]) -> Iterator[Name]:
    for pk, name, key, hidden in entries.values_list("pk", "name", "sort_key", "hidden"):
        yield Name(pk, f"{name} (hidden)" if hidden else name, bytes(key))


def entry_menu(viewer: Viewer) -> Menu:
    return Menu(viewer.entries, viewer.campaign, "entry_names", _marked_names)


def namesake_of(name: str, among: QuerySet[Character]) -> Character | None:
    alike = among.filter(sort_key=sort_key(name))
    return next((one for one in alike if name_key(one.name) == name_key(name)), None)


def too_many_names() -> Refusal:
    sentence = f"An entry can have at most {limits.OTHER_NAMES} other names."
    return Refusal(sentence, code="too-many-names")


def twins_in(viewer: Viewer) -> list[tuple[Character, Character]]:
    """W2: each hidden entry whose name a player has since added, with theirs."""
    if not viewer.is_gm:
        return []
    hidden, known = viewer.entries.filter(hidden=True), viewer.entries.filter(hidden=False)
    theirs = {
        name_key(one.name): one for one in known.filter(sort_key__in=hidden.values("sort_key"))
    }
    ours = hidden.filter(sort_key__in=known.values("sort_key")) if theirs else ()
    return [(one, theirs[key]) for one in ours if (key := name_key(one.name)) in theirs]


def links_to(model: type[Model]) -> Iterator[tuple[QuerySet[Any], str]]:
    """Each table of play that can point to such a row, and its field."""
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.field.model not in (Appearance, MergedEntry):
            yield link.field.model._base_manager.all(), link.field.name


def has_links(entry: Character) -> bool:
    """Whether anyone plays it, or a contact, an argument or a knight points to it."""
    pointing = (rows.filter(**{field: entry}).exists() for rows, field in links_to(Character))
    return bool(entry.owner_id) or any(pointing)


def is_in_play(entry: Character) -> bool:
    return has_links(entry) or any(app.holds(entry) for app in game_apps)


def at_stake_in_merging(going: Character, kept: Character) -> dict[str, str]:
    """W2, W7: what it would reveal, or delete."""
    lines = []
    for one, other in [(going, kept), (kept, going)]:
        if one.hidden and not other.hidden:
            shown = one.picture if one is kept or not kept.picture_id else None
            lines += [
                ("Players will see the names", ", ".join(one.names)),
                ("Players will see the description", one.description),
                ("Players will see the picture", shown.alt if shown else ""),
                ("Players will see the pin", one.name * (one.x is not None)),
            ]
    if going.picture and kept.picture_id:
        lines.append((f"The picture of {going.name} is deleted", going.picture.alt))
    said = (f"{label}: {text}" for label, text in lines if text)
    return {sha256(f"{kept.pk} {line}".encode()).hexdigest()[:12]: line for line in said}
