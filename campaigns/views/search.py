from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, prose, queries
from campaigns.registry import game_apps
from campaigns.text import tidy_line

HITS_A_PAGE = 30
HITS_A_SHELF = 8
QUERY_CHARACTERS = 200


@require_safe
def search(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    query = tidy_line(request.GET.get("q", ""))[:QUERY_CHARACTERS]
    terms = prose.search_terms(query)
    shelves = [shelf for app in game_apps for shelf in app.shelves]
    chosen = [shelf for shelf in shelves if shelf.name == request.GET.get("in")]
    results = []
    for shelf in (chosen or shelves) if terms else ():
        rows = shelf.rows(viewer)
        pages = Paginator(
            queries.matching_ids(rows, terms), HITS_A_PAGE if chosen else HITS_A_SHELF
        )
        page = pages.get_page(request.GET.get("page") if chosen else 1)
        if page:
            results.append(
                (shelf, page, [shelf.hit(row) for row in rows.filter(pk__in=list(page))])
            )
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
