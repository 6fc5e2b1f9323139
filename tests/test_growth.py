"""Every page, admin list and API read, on a small campaign and on one with every list long."""

import pytest

from benchmarks.large_campaign import add_large_campaign
from benchmarks.walking import WHOLE, more_queries, walk

MOST_BYTES = 200_000


@pytest.mark.usefixtures("db", "without_contexts")
def test_no_page_makes_more_queries_or_grows_heavy_with_more_rows():
    small, large = add_large_campaign("small", 0.03, 4), add_large_campaign("large", 2.1, 4)
    few, many = walk(small, small.gm), walk(large, large.gm)
    assert len(many) > 200
    assert few.keys() == many.keys()
    assert more_queries(few, many) == {}
    pages = {
        route: cost.bytes
        for route, cost in many.items()
        if not (WHOLE.search(route) or route.startswith("/api/"))
    }
    assert {route: size for route, size in pages.items() if size > MOST_BYTES} == {}
    for route in ["/c/<slug>/company/", "/c/<slug>/chronicle/", "/gm/advancement/entry/"]:
        assert pages[route] < 80_000, route
    for route in [
        "/c/<slug>/chronicle/new/",
        "/c/<slug>/jousts/new/",
        "/gm/advancement/entry/add/",
    ]:
        assert pages[route] < 30_000, route
