"""After any run of moves, each reader's page is the one that would be rendered with no cache."""

import gc
import os
import tracemalloc
from random import Random, SystemRandom
from unittest.mock import patch

import pytest

from benchmarks.stories import lengthen
from campaigns import limits
from campaigns.live import cache
from campaigns.models import User
from tests.joust.moves import hold
from tests.pages import client_for
from tests.wandering import READERS, Wanderer, differences, own_slots, set_up

SEEDS = range(int(os.environ.get("TESTS_SEEDS", "1")))
MOVES = 30


def uncached():
    return patch.object(cache, "_entry", lambda key, make: make())


@pytest.mark.parametrize("arena", ["thread", "session", "tournament", "others"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_cached_page_equals_a_fresh_one(db, without_contexts, monkeypatch, arena, seed):
    dice = Random(seed)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: dice.getrandbits(bits))
    arenas, elsewhere = set_up()
    clients = {name: client_for(User.objects.filter(username=name).first()) for name in READERS}
    wanderer = Wanderer(
        Random(f"{arena} {seed}"),
        lambda reader, path: clients[reader].get(path),
        lambda reader, path, sent: clients[reader].post(path, sent),
    )
    # As a page redraws itself, which uses up no notice and no message.
    headers, held = {"HX-Request": "true"}, {}
    for step in range(MOVES):
        is_in_play = step % 3 != 2
        made = wanderer.move(arenas[arena] if is_in_play else elsewhere)
        for reader in wanderer.chance.sample(READERS, len(READERS)):
            if made and reader == made[0]:
                clients[reader].get("/profile/")
            for path in arenas[arena]:
                cached = clients[reader].get(path, headers=headers)
                with uncached():
                    fresh = clients[reader].get(path, headers=headers)
                assert differences(cached, fresh) == [], (step, made, reader, path)

                # An open page fetches its own slots only when its mark changes.
                mark, slots = own_slots(fresh)
                old_mark, old_slots = held.get((reader, path), (None, None))
                if is_in_play and reader and mark == old_mark:
                    for name, slot in slots.items():
                        assert slot == old_slots.get(name, b""), (step, made, reader, path, name)
                held[reader, path] = mark, slots
    assert len(wanderer.made) >= 8, wanderer.made


def test_the_cache_weighs_what_it_holds_at_half_or_more(world, db):
    """So a process keeps at most twice `CACHE_BYTES`."""
    cast, things, _ = world
    lengthen(things["game"], [cast.odo, cast.aude], 60)
    rows = [things[name] for name in ("game", "session", "riding")] + [hold(cast, 32)]
    client = client_for(cast.gm)
    for row in rows:
        client.get(row.get_absolute_url())
        cache.forget_all()
        tracemalloc.start()
        client.get(row.get_absolute_url())
        weighed = cache._entries.currsize
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        cache.forget_all()
        gc.collect()
        held -= tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert 10_000 < held <= 2 * weighed, row


def test_the_oldest_go_once_it_is_full():
    for number in range(50):
        cache.remember(number, lambda: "x" * (limits.CACHE_BYTES // 20))
    assert limits.CACHE_BYTES / 2 < cache._entries.currsize <= limits.CACHE_BYTES
    assert cache.remember(0, lambda: "afresh") == "afresh" != cache.remember(49, lambda: "afresh")
