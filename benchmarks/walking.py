"""Opens every address of a large campaign, and notes what each costs."""

import re
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver, reverse

from benchmarks.large_campaign import Large
from campaigns.admin.site import gm_site
from campaigns.models import User
from campaigns.services.tokens import create_token

# These hold all that they are about, so they grow as it does.
WHOLE = re.compile(r"\.(json|md|epub|csv|zip)$|/book/$|/search/\?")
_IN_BATCHES = ["/c/<slug>/archive.json", "/c/<slug>/archive.zip", "/c/<slug>/chronicle.md"]
_IN_BATCHES += ["/c/<slug>/book/", "/c/<slug>/book.md", "/c/<slug>/book.epub"]
# A long menu looks up the name of what is chosen, and a long admin list reads its ids first.
_SPARE_QUERIES = 2
# What the bare routes leave out.
_VARIANTS = {
    "/sessions/<pk>/arguments/?prompt=<pick>": "/sessions/{sessions}/arguments/?prompt={picks}",
    "/tournaments/<pk>/, taking entries": "/tournaments/{entering}/",
    "/tournaments/<pk>/entries/, taking entries": "/tournaments/{entering}/entries/",
    "/c/<slug>/search/?q=the": "/c/{slug}/search/?q=the",
    "/api/v1/c/<slug>/search/?q=the": "/api/v1/c/{slug}/search/?q=the",
}


class Cost(NamedTuple):
    queries: int
    bytes: int
    seconds: float


def addresses_in(large: Large) -> dict[str, str]:
    """By route. The admin's are a list, a row's page and a blank form for each kind of row."""
    found, slug = {}, large.campaign.slug
    for route in _routes(get_resolver().url_patterns):
        address = route.replace("<slug>", slug)
        for word, pk in large.ids.items():
            address = address.replace(f"/{word}/<pk>", f"/{word}/{pk}")
        if "<" not in address and not route.startswith(("/gm/", "/admin/", "/accounts/")):
            found[route] = address
    for model, page in gm_site._registry.items():
        listing = reverse(f"gm:{model._meta.app_label}_{model._meta.model_name}_changelist")
        found |= {listing: listing, f"{listing}add/": f"{listing}add/"}
        own = {getattr(page, "campaign_path", "pk"): large.campaign.pk}
        if hasattr(page, "campaign_path") and (row := model._default_manager.filter(**own).first()):
            found[f"{listing}<pk>/change/"] = f"{listing}{row.pk}/change/"
    named = {route: one.format(slug=slug, **large.ids) for route, one in _VARIANTS.items()}
    return found | named | {"/gm/": "/gm/"}


def walk(large: Large, user: User, runs: int = 1) -> dict[str, Cost]:
    """The least of so many runs, for each route that this person can open."""
    token = create_token(actor=user, name="Walking", scope="play")
    client = Client(headers={"Authorization": f"Bearer {token.secret}", "Host": "localhost"})
    client.force_login(user)
    costs = {}
    for route, address in addresses_in(large).items():
        if all(tries := [_cost_of(client, address) for _ in range(runs)]):
            costs[route] = min(filter(None, tries))
    return costs


def more_queries(few: dict[str, Cost], many: dict[str, Cost]) -> dict[str, tuple[int, int]]:
    """The routes whose queries grow with their rows, and how many each walk made."""
    return {
        route: (few[route].queries, cost.queries)
        for route, cost in many.items()
        if cost.queries > few[route].queries + _SPARE_QUERIES and route not in _IN_BATCHES
    }


def _cost_of(client: Client, address: str) -> Cost | None:
    queries = []

    def count(execute: Any, *arguments: Any) -> Any:
        queries.append(arguments[0])
        return execute(*arguments)

    start = time.process_time()
    with connection.execute_wrapper(count):
        response = client.get(address)
        size = len(response.getvalue())
    cost = Cost(len(queries), size, time.process_time() - start)
    return cost if response.status_code == 200 else None


def _routes(patterns: Sequence[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    for entry in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        yield from _routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]
