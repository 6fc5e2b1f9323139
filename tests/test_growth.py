"""Every page, admin list and API read, on a small campaign and on one with every list long."""

import re

import pytest

from benchmarks.large_campaign import add_large_campaign
from benchmarks.walking import walk

# A download holds all that it is about. A game's JSON and the API's documents have their own size.
WHOLE = re.compile(r"\.(json|md|epub|csv)$|/book/$|^/api/")
# A long menu looks up the name of what is chosen, and a long admin list reads its ids first.
SPARE_QUERIES = 2
MOST_BYTES = 200_000


@pytest.mark.usefixtures("db", "without_contexts")
def test_no_page_makes_more_queries_or_grows_heavy_with_more_rows():
    small, large = add_large_campaign("small", 0.03, 4), add_large_campaign("large", 2.1, 4)
    few, many = walk(small, small.gm), walk(large, large.gm)
    assert len(many) > 200
    assert few.keys() == many.keys()
    assert {
        route: (few[route].queries, cost.queries)
        for route, cost in many.items()
        if cost.queries > few[route].queries + SPARE_QUERIES
    } == {}
    pages = {route: cost.bytes for route, cost in many.items() if not WHOLE.search(route)}
    assert {route: size for route, size in pages.items() if size > MOST_BYTES} == {}
    for route in ["/c/<slug>/company/", "/c/<slug>/chronicle/", "/gm/advancement/entry/"]:
        assert pages[route] < 80_000, route
    for route in [
        "/c/<slug>/chronicle/new/",
        "/c/<slug>/jousts/new/",
        "/gm/advancement/entry/add/",
    ]:
        assert pages[route] < 20_000, route
