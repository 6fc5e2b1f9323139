"""Seeded nonsense in every field of every form: each gets an answer, and never a 500."""

from collections import Counter
from random import Random

import pytest
from django.db import connection, transaction

from benchmarks.parsing import READERS, hard_text
from campaigns.refusal import Refusal
from tests.addresses import TABLE
from tests.pages import client_with, soup

NONSENSE = [
    *(
        "",
        " ",
        "0",
        "-1",
        "1",
        "2",
        "1.5",
        "1e9",
        "٣",
        "²",
        "NaN",
        "9" * 19,
        "-" + "9" * 19,
        "9" * 5000,
    ),
    *(
        "\x00",
        "a\x00b",
        "\r\n\r\n",
        "\u202e\u200b",
        "💥" * 101,
        "İ" * 100,
        "@",
        ":",
        '"',
        "%s{0}{{x}}",
    ),
    *(
        "<script>",
        "../..",
        "0000-00-00",
        "9999-12-31T23:59",
        "0001-01-01T00:00",
        "[" * 3000,
        "*a " * 3000,
    ),
]
# For each field. Raise it to len(NONSENSE) to try them all, which takes minutes.
SAMPLES = 2
QUERY_NAMES = [
    "at",
    "q",
    "in",
    "before",
    "after",
    "since",
    "from",
    "page",
    "prompt",
    "retry_of",
    "next",
    "session",
]


@pytest.mark.parametrize("address", [path for path in TABLE if not path.startswith("/admin/")])
def test_nonsense_never_breaks_an_address(world, db, address):
    _, things, visitors = world
    # Each database is sent a different sample.
    chance, path = Random(address + connection.vendor), address.format(**things)
    gets, _, *form = TABLE[address]
    client = client_with(visitors[4 if gets[4] == 200 or gets[3] != 200 else 3])
    good = {name: str(value).format(**things) for name, value in (form or [{}])[0].items()}
    page = client.get(path, {name: chance.choice(NONSENSE) for name in QUERY_NAMES})
    assert page.status_code < 500
    if page.status_code != 405 and client.post(path, {"seen": "x"}).status_code == 405:
        return
    fields = {field["name"] for field in soup(page).select("main form[hx-post] [name]")} | set(good)
    for name in sorted(fields - {"csrfmiddlewaretoken"}):
        for value in chance.sample(NONSENSE, SAMPLES):
            with transaction.atomic():
                assert client.post(path, good | {name: value}).status_code < 500
                transaction.set_rollback(True)


@pytest.mark.parametrize("name", READERS)
def test_random_text_is_read_or_refused_by_every_parser(name):
    outcomes = Counter()
    for seed in range(300):
        chance = Random(seed)
        try:
            READERS[name][0](hard_text(chance, chance.choice([5, 40, 400])))
            outcomes["read"] += 1
        except Refusal:
            outcomes["refused"] += 1
    assert outcomes["read"] > 10
