"""What search finds of a campaign's game sessions, chronicle and hooks."""

from collections.abc import Callable, Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse

from advancement.models import Argument, Entry, Hook, Pick
from advancement.models.arguments import STANDING
from advancement.queries import world
from campaigns import prose
from campaigns.access import Viewer
from campaigns.search.shelves import Catalogue, Hit, Shelf


def _arguments(viewer: Viewer) -> QuerySet[Argument]:
    arguments = Argument.objects.filter(pick__session__campaign=viewer.campaign, withdrawn=False)
    return arguments.select_related("pick__session", "author", "character").order_by("-pk")


def _own_unless_gm(viewer: Viewer) -> Q:
    """A8: the arguments whose struck text, or whose note from the GM, this viewer may read."""
    if viewer.has_gm_role:
        return Q(pk__isnull=False)
    return Q(author=viewer.user) if viewer.user else Q(pk__in=[])


def _readable_arguments(viewer: Viewer) -> QuerySet[Argument]:
    return _arguments(viewer).filter(STANDING | _own_unless_gm(viewer))


def _reader_of(row: Entry | Hook) -> Callable[[str], str]:
    return prose.plain if row.argument_id else prose.plain_document


def searchable_arguments(viewer: Viewer) -> QuerySet[Argument]:
    return _arguments(viewer).filter(STANDING)


def hit_of_argument(argument: Argument) -> Hit:
    return Hit(
        str(argument.pick.session),
        argument.get_absolute_url(),
        argument.speaker,
        " — ".join(filter(None, [argument.text, argument.because])),
        argument.status.label,
    )


def searchable_entries(viewer: Viewer) -> QuerySet[Entry]:
    return viewer.campaign.chronicle.select_related("session").order_by("-pk")


def hit_of_entry(entry: Entry) -> Hit:
    byline = entry.get_kind_display()
    return Hit(entry.chapter, entry.permalink, byline, entry.text, read=_reader_of(entry))


def _hooks(viewer: Viewer) -> Iterator[Hit]:
    listed = reverse("hooks", args=[viewer.campaign.slug])
    for hook in world.hooks(viewer):
        url = reverse("edit_hook", args=[hook.pk]) if viewer.is_gm else listed
        byline, status = str(hook.session or ""), hook.get_status_display()
        yield Hit("Hook", url, byline, hook.text, status, _reader_of(hook))


def _notes(viewer: Viewer) -> Iterator[Hit]:
    sessions = viewer.campaign.game_sessions.exclude(notes="").order_by("-number")
    for session in sessions if viewer.has_gm_role else ():
        url = reverse("brief", args=[session.pk])
        yield Hit(str(session), url, "private notes", session.notes, read=prose.plain_document)
    sent_back = _arguments(viewer).filter(STANDING, _own_unless_gm(viewer), die=None, lapsed=False)
    for argument in sent_back.exclude(note=""):
        yield _hit_of_ruling(argument, "the GM's note", argument.note)
    for argument in _arguments(viewer).filter(struck=True):
        yield _hit_of_ruling(argument, "why an argument was struck", argument.strike_reason)


def _hit_of_ruling(argument: Argument, byline: str, text: str) -> Hit:
    return Hit(str(argument.pick.session), argument.get_absolute_url(), byline, text, read=str)


def _prompts(viewer: Viewer) -> Iterator[Hit]:
    """Each question once: where it was last answered, or else in a GM's library."""
    answered = Pick.objects.filter(pk__in=_arguments(viewer).order_by().values("pick"))
    latest = {pick.text: pick.session for pick in answered.select_related("session").order_by("pk")}
    for text, session in latest.items():
        yield Hit(str(session), session.get_absolute_url(), "", text, read=str)
    library = reverse("prompts", args=[viewer.campaign.slug])
    for prompt in viewer.campaign.prompts.all() if viewer.is_gm else ():
        if prompt.text not in latest:
            yield Hit("The library", library, "", prompt.text, read=str)


SHELVES = (
    Shelf(
        "arguments",
        "Arguments",
        _readable_arguments,
        hit_of_argument,
        about=("character__name", "contact__name", "contact_name"),
    ),
    Shelf(
        "chronicle",
        "The chronicle",
        searchable_entries,
        hit_of_entry,
        about=("character__name", "contact__name"),
    ),
)
CATALOGUES = (
    Catalogue("hooks", "Hooks", _hooks),
    Catalogue("notes", "Notes", _notes),
    Catalogue("prompts", "Prompts", _prompts),
)
