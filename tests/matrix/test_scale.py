import pytest
from django.db import connection

from benchmarks.broadcast import crowd_of, queries_for_one_push
from benchmarks.stories import lengthen
from matrix.rules.world import Move
from tests.factories import GameFactory
from tests.matrix.moves import act, confirm, deny, now, rewrite, veto
from tests.pages import client_for, queries_of


def play(cast, length):
    """A game with every kind of action in it."""
    game = GameFactory(campaign=cast.campaign, host=cast.host)
    lengthen(game, [cast.odo, cast.aude], length - 15)
    for _ in range(3):
        plain = act(game, cast.odo, moves=(Move("Anselm", "The Mill"),))
        confirm(act(game, cast.aude), cast.odo)
        deny(act(game, cast.odo), cast.aude)
        veto(act(game, cast.aude), cast.host)
        rewrite(plain, cast.host)
    return game


def query_counts(cast, game):
    client, base = client_for(cast.gm), game.get_absolute_url()

    def post():
        assert (
            client.post(f"{base}actions/", {"text": "More.", "focus": "Anselm"}).status_code == 302
        )

    reads = [base, f"{base}story/", f"/games/{game.pk}.json"]
    calls = [*(lambda path=path: client.get(path) for path in reads), post]
    return [len(queries_of(call)) for call in calls]


def test_reading_and_posting_take_the_same_queries_at_20_and_at_2000_actions(cast):
    short, long = play(cast, 20), play(cast, 2000)
    # The first page of a campaign also reads its world, which its stories then share.
    client_for(cast.gm).get(play(cast, 20).get_absolute_url())
    assert query_counts(cast, short) == query_counts(cast, long)

    client, path, numbers = client_for(cast.odo), f"/games/{long.pk}.json", []
    while path:
        page = client.get(path).json()
        assert len(page["actions"]) <= 500
        numbers, path = [action["number"] for action in page["actions"]] + numbers, page["earlier"]
    assert numbers == list(range(1, 2002))


@pytest.fixture
def sqlite_steps(db):
    """Measures a call in SQLite's own instructions, by the hundred. No clock comes into it."""

    def measure(call):
        ticks = []
        connection.connection.set_progress_handler(lambda: ticks.append(1), 100)
        call()
        return len(ticks)

    yield measure
    connection.connection.set_progress_handler(None, 0)


def test_no_query_of_a_page_or_a_post_walks_a_long_game(cast, game, sqlite_steps):
    base = game.get_absolute_url()
    pages = ["/", cast.campaign.get_absolute_url(), f"{base}?at=1", f"{base}?at=end"]

    def visit(user):
        client = client_for(user)
        assert [client.get(path).status_code for path in pages] == [200] * len(pages)
        sent = {"text": "More.", "focus": "Anselm"}
        assert client.post(f"{base}actions/", sent).status_code == 302

    def steps_after(more, newcomer):
        lengthen(game, [cast.odo, cast.aude], more)
        people = [cast.gm, cast.host, cast.member(newcomer)]
        return [sqlite_steps(lambda user=user: visit(user)) for user in people]

    for short, long in zip(steps_after(100, "jehan"), steps_after(3000, "isaut"), strict=True):
        assert long < 1.2 * short


def test_a_push_takes_the_same_queries_for_10_and_for_5000_spectators(cast, game, monkeypatch):
    # Channels would close the connection that holds this test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    cast.set_visibility("public")
    act(game, cast.odo)
    few, many = (queries_for_one_push(now(game), crowd_of(game, size)) for size in (10, 5000))
    assert few == many > 0
