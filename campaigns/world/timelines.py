"""W4: what has happened to an entry."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns import prose
from campaigns.compiled import Compiled
from campaigns.models import Appearance, Character
from campaigns.registry import annals
from campaigns.world.glossary import Glossary
from campaigns.world.kinds import Annal, Markup, Told


class Moment(NamedTuple):
    appearance: Appearance
    annal: Annal
    told: Told


def appearances_of(
    entry: Character, annal: str = "", *, struck: bool = False
) -> QuerySet[Appearance]:
    rows = Appearance.objects.filter(entry=entry, struck=struck).order_by("-at", "-row_id")
    return rows.filter(annal=annal) if annal else rows


@Compiled
def _counted(entry_id: int) -> QuerySet[Any, tuple[int, ...]]:
    """In one pass over the index, with no sort."""
    counts = [Count("pk", filter=Q(annal=name, struck=False)) for name in annals()]
    rows = Appearance.objects.filter(entry=entry_id).values("entry")
    named = {f"n{at}": one for at, one in enumerate([*counts, Count("pk", filter=Q(struck=True))])}
    return rows.annotate(**named).values_list(*named)


def tally_of(entry: Character) -> tuple[list[tuple[Annal, int]], int]:
    """How many it has in each annal that has any, and how many were struck."""
    *counts, struck = _counted.first(entry.pk) or (0,)
    return [pair for pair in zip(annals().values(), counts, strict=False) if pair[1]], struck


def moments_of(entry: Character, appearances: Iterable[Appearance]) -> list[Moment]:
    """The words come from the games as they are now, so nothing that was taken back can show."""
    listed, by_name = list(appearances), annals()
    told = {
        name: by_name[name].tell(
            entry.campaign, [one.row_id for one in listed if one.annal == name]
        )
        for name in {one.annal for one in listed}
    }
    for one in listed:
        one.entry = entry
    standing = (one for one in listed if one.row_id in told[one.annal])
    return [Moment(one, by_name[one.annal], told[one.annal][one.row_id]) for one in standing]


def html_of(text: str, markup: Markup) -> str:
    if markup == Markup.NONE:
        return f"<p>{escape(text)}</p>"
    return prose.render(text) if markup == Markup.PROSE else prose.render_document(text, under=2)


def with_names(html: str, entry: Character, glossary: Glossary) -> SafeString:
    """For an entry's page: its own names are in bold, and others' are links, each once."""
    names = glossary.with_hidden if entry.hidden else glossary.known
    return mark_safe(names.mark(html, _wrapper(entry, glossary)))


def _wrapper(entry: Character, glossary: Glossary) -> Callable[[str, list[int]], str]:
    linked: set[int] = set()

    def wrap(name: str, ids: list[int]) -> str:
        if entry.pk in ids:
            return f"<b>{name}</b>"
        if ids[0] in linked:
            return name
        linked.add(ids[0])
        return f'<a href="{glossary.path_of(ids[0])}">{name}</a>'

    return wrap
