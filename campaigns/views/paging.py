from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    """The page that `?page=` asks for, or the first or last if there is no such page."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
