from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, limits, prose, queries
from campaigns.costly import searching
from campaigns.search.finding import NAMES as NAMES
from campaigns.search.finding import matching_hits, matching_ids, sources
from campaigns.search.shelves import Catalogue, Hit, Shelf
from campaigns.text import tidy_line
from campaigns.views.paging import page_of

HITS_A_PAGE = 30
HITS_A_SHELF = 8
QUERY_CHARACTERS = limits.QUERY_CHARACTERS


class Found(NamedTuple):
    name: str
    label: str
    page: Page[Any]
    # Empty for an aside, which is only offered.
    hits: list[Hit]


@searching
@require_safe
def search(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    query = tidy_line(request.GET.get("q", ""))[:QUERY_CHARACTERS]
    terms = prose.search_terms(query)
    chosen = [source for source in sources() if source.name == request.GET.get("in")]
    results: list[Found] = []
    for source in (chosen or sources()) if terms else ():
        matches = matches_in(source, viewer, terms)
        if chosen:
            page = page_of(request, matches, HITS_A_PAGE)
        else:
            page = Paginator(matches, HITS_A_SHELF).page(1)
        if page:
            is_offered = isinstance(source, Shelf) and source.is_aside and bool(results)
            hits = [] if is_offered else hits_of(source, viewer, list(page))
            results.append(Found(source.name, source.label, page, hits))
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


def matches_in(source: Catalogue | Shelf, viewer: access.Viewer, terms: Sequence[str]) -> list[Any]:
    if isinstance(source, Catalogue):
        return matching_hits(source, viewer, terms)
    return matching_ids(source.rows(viewer), terms, source.about)


def hits_of(source: Catalogue | Shelf, viewer: access.Viewer, matches: list[Any]) -> list[Hit]:
    if isinstance(source, Catalogue):
        return matches
    return [source.hit(row) for row in source.rows(viewer).filter(pk__in=matches)]
