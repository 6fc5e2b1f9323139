"""Two processes keep what they render, and each must notice the other's moves."""

import json
from copy import copy
from random import Random

from tests.peers import spare_port
from tests.site import POSTGRES_URL, Site
from tests.wandering import READERS, Wanderer, comparable

SET_UP = "import json; from tests.wandering import set_up; print(json.dumps(set_up()))"


def beside(site, *arguments):
    other = copy(site)
    other.port, other.arguments = spare_port(), (*site.arguments, *arguments)
    other.log = site.log.with_name(f"{other.port}.log")
    other.log.touch()
    return other


def test_after_any_moves_both_show_each_reader_what_a_third_renders_afresh(tmp_path):
    first = Site(tmp_path, "--no-sample", postgres_url=POSTGRES_URL)
    arenas, elsewhere = json.loads(first.shell(SET_UP))
    sites = [first, beside(first), beside(first, "--settings=tests.server.uncached_settings")]
    chance, live = Random(0), [paths[0] for paths in arenas.values()]
    with sites[0], sites[1], sites[2]:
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
            a, b, fresh = (comparable(page) for page in pages)
            assert a == fresh, (reader, path, wanderer.made)
            assert b == fresh, (reader, path, wanderer.made)

        wanderer = Wanderer(chance, lambda reader, path: through[reader][0].get(path), post)
        for step in range(24):
            path = live[step // 8]
            wanderer.move([path] if step % 2 else elsewhere)
            for reader in ["maud", "odo", None]:
                assert_alike(reader, path)
    assert len(wanderer.made) >= 8
    assert not any("Traceback" in site.output() for site in sites)


def test_no_header_puts_a_prefix_on_links_that_others_are_shown(site):
    campaign, gm = site.campaign("gm")
    game = gm.start_game(campaign)
    prefixed = gm.get(game, headers={"Daphne-Root-Path": "/elsewhere", "Script-Name": "/elsewhere"})
    assert "/elsewhere" not in prefixed.text + gm.get(game).text
