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
    assert query_counts(cast, short) == query_counts(cast, long)

    client, path, numbers = client_for(cast.odo), f"/games/{long.pk}.json", []
    while path:
        page = client.get(path).json()
        assert len(page["actions"]) <= 500
        numbers, path = [action["number"] for action in page["actions"]] + numbers, page["earlier"]
    assert numbers == list(range(1, 2002))


def test_a_push_takes_the_same_queries_for_10_and_for_5000_spectators(cast, game, monkeypatch):
    # Channels would close the connection that holds this test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    cast.set_visibility("public")
    act(game, cast.odo)
    few, many = (queries_for_one_push(now(game), crowd_of(game, size)) for size in (10, 5000))
    assert few == many > 0
