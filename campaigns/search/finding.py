"""Finds what holds every one of some terms, among all that a viewer may read."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.db.models import BooleanField, F, Func, Q, QuerySet, TextField, Value
from django.db.models.functions import Replace

from campaigns import prose, queries
from campaigns.access import Viewer
from campaigns.prose.searching import JOINERS, pattern_of, words_of
from campaigns.registry import game_apps
from campaigns.search.shelves import Catalogue, Hit, Shelf


def sources() -> list[Catalogue | Shelf]:
    """In the order that they are shown: names first, and asides last."""
    catalogues = [_NAMES, _NOTES, *(one for app in game_apps for one in app.catalogues)]
    shelves = [shelf for app in game_apps for shelf in app.shelves]
    return [
        *(one for one in catalogues if one.by_title),
        *(shelf for shelf in shelves if not shelf.is_aside),
        *(one for one in catalogues if not one.by_title),
        *(shelf for shelf in shelves if shelf.is_aside),
    ]


def matching_hits(catalogue: Catalogue, viewer: Viewer, terms: Sequence[str]) -> list[Hit]:
    """Those that match by name alone come first."""
    by_name, by_text = [], []
    for hit in catalogue.hits(viewer):
        name = prose.fold(hit.title) if catalogue.by_title else ""
        if not (unmet := _unmet(terms, name)):
            by_name.append(hit)
        elif not _unmet(unmet, prose.fold(hit.words)):
            by_text.append(hit)
    return [*by_name, *by_text][: queries.MOST_MATCHES]


def matching_ids(rows: QuerySet[Any], terms: Sequence[str], about: Sequence[str] = ()) -> list[int]:
    """The newest rows that hold every term, in their text or in a name that they are about.

    The database finds each word. It has no portable way to ignore what lies between two, so their
    order is checked here.
    """
    subjects = rows.order_by().values_list(*about).distinct() if about else ()
    folded = {name: prose.fold(name) for names in subjects for name in names if name}
    named = {term: {name for name in folded if not _unmet([term], folded[name])} for term in terms}
    joined: F | Replace = F("folded")
    for joiner in JOINERS:
        joined = Replace(joined, Value(joiner), output_field=TextField())
    found = rows.alias(joined=joined)
    for term in terms:
        holds = Q(*map(_holding, set(words_of(term)))) or Q(folded__contains=term)
        naming = (Q(**{f"{field}__in": named[term]}) for field in about)
        found = found.filter(Q(holds, *naming, _connector=Q.OR))
    phrases = [term for term in terms if len(words_of(term)) > 1]
    if not phrases:
        return list(found.values_list("pk", flat=True)[: queries.MOST_MATCHES])
    ids = (
        pk
        for pk, text, *names in found.values_list("pk", "folded", *about).iterator()
        if not any(named[term].isdisjoint(names) for term in _unmet(phrases, text))
    )
    return list(islice(ids, queries.MOST_MATCHES))


def _holding(word: str) -> Q:
    """Joining copies the text, so it is done only where the word's letters come in order.

    A word holds no punctuation, and so none of LIKE's own signs.
    """
    letters = Value(f"%{'%'.join(word)}%")
    in_order = Func(
        "folded", letters, function="", arg_joiner=" LIKE ", output_field=BooleanField()
    )
    return Q(in_order, joined__contains=word)


def _unmet(terms: Sequence[str], folded: str) -> list[str]:
    return [term for term in terms if not pattern_of(term).search(folded)]


def _names(viewer: Viewer) -> Iterator[Hit]:
    for entry in viewer.entries:
        hit = _described(entry, "character" if entry.is_person else entry.kind)
        also = f"Also {', '.join(entry.other_names)}.\n\n" if entry.aliases else ""
        yield hit._replace(text=also + hit.text, status="Hidden" if entry.hidden else "")
    for contact in queries.contacts(viewer):
        yield _described(contact, f"contact of {prose.isolated(contact.character.name)}")
    for member in queries.members(viewer):
        user = member.user
        username = user.username if user.display_name and not user.is_unclaimed else ""
        yield Hit(user.name, member.get_absolute_url(), "member", username, read=str)
    yield _described(viewer.campaign, "campaign")
    yield from (hit for app in game_apps for hit in app.described(viewer))
    of_games: list[Any] = [row for app in game_apps for row in app.named(viewer)]
    for row in of_games:
        yield Hit(str(row), row.get_absolute_url(), row._meta.verbose_name, "")


def _notes_on_entries(viewer: Viewer) -> Iterator[Hit]:
    for entry in viewer.entries.exclude(secret="") if viewer.has_gm_role else ():
        yield _described(entry, "note for GMs")._replace(text=entry.secret)


def _described(row: Any, byline: str) -> Hit:
    return Hit(row.name, row.get_absolute_url(), byline, row.description, read=prose.plain_document)


NAMES = "names"
_NAMES = Catalogue(NAMES, "Names and titles", _names, by_title=True)
_NOTES = Catalogue("secrets", "Notes on the world", _notes_on_entries)
