"""What the chronicle adds to the world. A success is there once, as its argument."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet

from advancement.models import Entry, GameSession
from advancement.queries.world import told_in_full
from campaigns import prose
from campaigns.models import Campaign, Contact
from campaigns.world.kinds import Annal, Happening, Markup, Occasion, Sought, Told

ARGUMENT, CHRONICLE = "argument", "chronicle"


def annal_of(entry: Entry) -> str:
    return ARGUMENT if entry.argument_id else CHRONICLE


def happenings_among(entries: QuerySet[Any]) -> Iterator[Happening]:
    """A contact who is nobody in the world counts by their name. A migration uses this too."""
    links = "character", "contact__person", "contact__name"
    for pk, at, folded, *ids, name in entries.values_list("pk", "created_at", "folded", *links):
        yield Happening(pk, at, folded, [name] if name and not ids[1] else [], ids)


def _happenings(ids: Collection[int]) -> Iterator[Happening]:
    return happenings_among(Entry.objects.filter(pk__in=ids))


def _find(campaign_id: int, sought: Sought, *, is_argued: bool) -> Iterable[int]:
    contacts = Contact.objects.filter(character__campaign=campaign_id).values_list("pk", "name")
    named = [pk for pk, name in contacts.order_by() if sought.may_be_in(name)]
    entries = Entry.objects.filter(campaign=campaign_id, argument__isnull=not is_argued)
    return entries.filter(sought.within("folded") | Q(contact__in=named)).values_list(
        "pk", flat=True
    )


def _tell(campaign: Campaign, ids: Collection[int]) -> dict[int, Told]:
    entries = told_in_full(campaign.chronicle.filter(pk__in=ids))
    return {entry.pk: told_of(entry) for entry in entries}


def told_of(entry: Entry) -> Told:
    where, argument = entry.chapter, entry.argument
    if argument is None:
        byline = entry.origin[0].upper() + entry.origin[1:]
        return Told(where, entry.permalink, entry.text, byline, Markup.DOCUMENT)
    roll = f"rolled {argument.die} against {argument.target}"
    byline = f"Argued by {prose.isolated(argument.speaker)} · {roll}"
    return Told(where, argument.get_absolute_url(), entry.text, byline)


ANNALS = (
    Annal(
        ARGUMENT,
        "Argument",
        "Arguments",
        "vert",
        partial(_find, is_argued=True),
        _happenings,
        _tell,
    ),
    Annal(
        CHRONICLE,
        "Chronicle",
        "Chronicle",
        "gules",
        partial(_find, is_argued=False),
        _happenings,
        _tell,
    ),
)


def occasions(campaign_id: int, ids: Collection[int]) -> dict[int, Occasion]:
    sessions = GameSession.objects.filter(campaign=campaign_id, pk__in=ids).only("number", "title")
    return {one.pk: Occasion(one.pk, str(one), one.get_absolute_url()) for one in sessions}
