from collections.abc import Callable, Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.search.names import Name, names_holding, stored_names


def page_of(
    request: HttpRequest, rows: Any, size: int, name: str = "page", anchor: str = ""
) -> "Page[Any]":
    """The page that `?page=` asks for, or the first or last if there is no such page.

    A second list on a page has another `name`. `anchor` is the id that its links scroll to.
    """
    page = Paginator(rows, size).get_page(request.GET.get(name))
    query = request.GET.copy()
    for link, step in [("previous_url", -1), ("next_url", 1)]:
        query[name] = str(page.number + step)
        setattr(page, link, f"?{query.urlencode()}{anchor and '#'}{anchor}")
    return page


def page_by_name(
    request: HttpRequest,
    rows: QuerySet[Any],
    size: int,
    name: str = "page",
    anchor: str = "",
    names_of: Callable[[QuerySet[Any]], Iterable[Name]] = stored_names,
) -> "Page[Any]":
    """As `page_of`, among the rows whose names hold the words of `?q=`."""
    if not (typed := request.GET.get("q", "").strip()):
        return page_of(request, rows, size, name, anchor)
    ids = [one.pk for one in names_holding(typed, names_of(rows))]
    page = page_of(request, ids, size, name, anchor)
    page.object_list = rows.filter(pk__in=page.object_list)
    return page
