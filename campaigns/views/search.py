from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, prose, queries
from campaigns.registry import Hit, game_apps
from campaigns.text import tidy_line
from campaigns.views.paging import page_of

HITS_A_PAGE = 30
HITS_A_SHELF = 8
QUERY_CHARACTERS = 200
NAMES = "names"


class Found(NamedTuple):
    name: str
    label: str
    page: Page[Any]
    hits: list[Hit]


@require_safe
def search(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    query = tidy_line(request.GET.get("q", ""))[:QUERY_CHARACTERS]
    terms = prose.search_terms(query)
    shelves = [shelf for app in game_apps for shelf in app.shelves]
    known = [NAMES, *(shelf.name for shelf in shelves)]
    chosen = request.GET.get("in") if request.GET.get("in") in known else None

    def shown(matches: list[Any]) -> Page[Any]:
        if chosen:
            return page_of(request, matches, HITS_A_PAGE)
        return Paginator(matches, HITS_A_SHELF).page(1)

    results = []
    if terms and chosen in (None, NAMES) and (page := shown(list(_names(viewer, terms)))):
        results.append(Found(NAMES, "Names and titles", page, list(page)))
    for shelf in shelves:
        if terms and chosen in (None, shelf.name):
            rows = shelf.rows(viewer)
            if page := shown(queries.matching_ids(rows, terms)):
                hits = [shelf.hit(row) for row in rows.filter(pk__in=list(page))]
                results.append(Found(shelf.name, shelf.label, page, hits))
    context = {
        "viewer": viewer,
        "tab": "search",
        "query": query,
        "terms": terms,
        "results": results,
        "is_one_shelf": bool(chosen),
        "most": queries.MOST_MATCHES,
    }
    return render(request, "campaigns/search.html", context)


def _names(viewer: access.Viewer, terms: Sequence[str]) -> Iterator[Hit]:
    """A campaign has few enough of these to compare them here, with no folded column."""
    of_games = (row for app in game_apps for row in app.named(viewer))
    rows: list[Any] = [*queries.characters(viewer), *queries.contacts(viewer), *of_games]
    for row in rows:
        if all(term in prose.fold(str(row)) for term in terms):
            yield Hit(str(row), row.get_absolute_url(), row._meta.verbose_name, "")
