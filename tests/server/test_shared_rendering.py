"""Two processes keep what they render, and each must notice the other's moves."""

import json
import shutil
from copy import copy
from random import Random

import pytest

from tests.daemons import Redis
from tests.pages import soup
from tests.peers import spare_port
from tests.site import Site, all_at_once
from tests.wandering import READERS, Wanderer, differences

SET_UP = "import json; from tests.wandering import set_up; print(json.dumps(set_up()))"


@pytest.fixture
def sites(postgres, tmp_path):
    """On one PostgreSQL and one Redis. The last keeps nothing that it renders."""
    with Redis() as redis:
        first = Site(tmp_path, "--no-sample", postgres_url=postgres.url, REDIS_URL=redis.url)
        three = [first, beside(first), beside(first, "--settings=tests.server.uncached_settings")]
        try:
            all_at_once([site.start for site in three])
            yield three
        finally:
            all_at_once([site.stop for site in three])
    assert not any("Traceback" in site.output() for site in three)


def beside(site, *arguments):
    other = copy(site)
    other.port, other.arguments = spare_port(), (*site.arguments, *arguments)
    other.data_dir = shutil.copytree(site.data_dir, site.data_dir.with_name(str(other.port)))
    other.log = other.data_dir.with_suffix(".log")
    other.log.touch()
    return other


def test_after_any_moves_two_show_each_reader_what_a_third_renders_afresh(sites):
    first = sites[0]
    arenas, elsewhere = json.loads(first.shell(SET_UP))
    chance, live = Random(0), [paths[0] for paths in arenas.values()]
    people = {name: first.signed_in(name) if name else first.visitor() for name in READERS}
    through = {name: [one.through(site) for site in sites] for name, one in people.items()}

    def post(reader, path, sent):
        person = chance.choice(through[reader][:2])
        response = person.post(path, **sent)
        person.get("/profile/")
        return response

    def assert_alike(reader, path):
        # Timed work may move a joust on between two reads, which its version then shows.
        while True:
            pages = [one.get(path, headers={"HX-Request": "true"}) for one in through[reader]]
            if len({page.text.partition("data-version=")[2][:6] for page in pages}) == 1:
                break
        for cached in pages[:2]:
            assert differences(cached, pages[2]) == [], (reader, path)

    wanderer = Wanderer(chance, lambda reader, path: through[reader][0].get(path), post)
    for step in range(24):
        path = live[step // 8]
        wanderer.move([path] if step % 2 else elsewhere)
        for reader in ["maud", "odo", None]:
            assert_alike(reader, path)
    assert len(wanderer.made) >= 8


def test_no_header_puts_a_prefix_on_links_that_others_are_shown(site):
    campaign, gm = site.campaign("gm")
    game = gm.start_game(campaign)
    prefixed = gm.get(game, headers={"Daphne-Root-Path": "/elsewhere", "Script-Name": "/elsewhere"})
    assert "/elsewhere" not in prefixed.text + gm.get(game).text


def mark_on(page):
    return soup(page).select_one("#live")["data-mark"]


def next_mark(socket):
    for _ in range(4):
        if mark := soup(socket.recv(timeout=15)).div.get("data-mark"):
            return mark
    pytest.fail("No mark came.")


def test_a_socket_brings_the_mark_that_a_page_has_after_a_change_of_name(site):
    """While the two differ, the page fetches at every heartbeat."""
    campaign, gm, odo = site.campaign("gm", "odo")
    path = gm.move(f"{campaign}tournaments/new/", name="Whitsun", format="single", way="quick")
    knight = odo.move(f"{campaign}knights/new/", name="Guy").split("/")[2]
    gm.move(f"{path}entries/", knights=knight)
    with odo.socket(path, since=soup(odo.get(path)).select_one("#live")["data-version"]) as socket:
        assert next_mark(socket) == mark_on(odo.get(path))
        arms = {"field": "or", "design": "fess", "tincture": "vert"}
        odo.move("/profile/", display_name="Eudes", mail="none", **arms)
        assert next_mark(socket) == mark_on(odo.get(path))
