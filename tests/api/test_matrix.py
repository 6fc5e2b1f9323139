"""Stories through the API."""

import pytest

from matrix.rules.world import Element
from matrix.services import games, hosting, remarks, vetoes
from tests.api.calling import Bot
from tests.matrix.moves import act, correct, deny, now, veto
from tests.pages import client_for, queries_of


def test_a_bot_posts_rewrites_and_reads_on(cast, game):
    odo, aude, path = Bot(cast.odo), Bot(cast.aude), game.get_absolute_url()
    new = {"new_name": ["Hob"], "new_kind": ["character"], "new_description": ["A reeve."]}
    moved = {"move_character": ["Hob"], "move_location": ["The Mill"]}
    first = odo.post(f"{path}actions/", text="Hob comes.", **new, **moved).json()["id"]
    assert odo.post(f"{path}actions/", text="More.").json()["code"] == "twice-running"
    second = aude.post(f"/actions/{first}/rewrite/", text="Hob limps.", move_character=[]).json()
    old, told = (post["action"] for post in odo.items(f"{path}posts/", after=2))
    assert (old["id"], old["status"], told["id"]) == (first, "rewritten", second["id"])
    assert old["movements"] == [{"character": "Hob", "location": "The Mill"}]
    assert (told["introduces"][0]["description"], told["movements"]) == ("A reeve.", [])
    assert odo.items(f"{path}story/") == [told] == [odo.get(f"/actions/{told['id']}/").json()]
    assert set(told["moves"]) == {"rewrite", "roll", "ask_for_veto"}

    detail = odo.get(path).json()
    assert detail.items() >= client_for(cast.odo).get(f"/games/{game.pk}.json").json().items()
    assert (detail["post_count"], detail["read_to"], detail["unread"]) == (4, 3, 1)
    assert odo.post(f"{path}read/", position=4).status_code == 200
    assert odo.items("/c/picardy/games/")[0]["unread"] == 0
    deny(now(game).latest_addition, cast.host)
    assert [one["position"] for one in odo.items(f"{path}posts/", since=detail["version"])] == [
        3,
        4,
    ]
    assert [one["rolled_by"] for one in odo.items(f"{path}never-happens/")] == ["hugh"]


def test_a_games_moves_follow_its_state(cast, game):
    path, host = "/c/picardy/games/new/", Bot(cast.host)
    made = host.post(path, title="Next", problem="Why?", cast="Hob", draft=True).json()

    def offered(bot=host):
        return set(bot.get(made["url"]).json()["moves"])

    always = {"adjust_game", "set_nudge", "set_apart", "game_picture", "game_map_picture"}
    always |= {"play_again"}
    assert offered() == always | {"edit_draft", "start_game", "delete_draft"}
    host.post(f"{made['url']}start/")
    assert offered(Bot(cast.odo)) == {
        "add_action",
        "add_remark",
        "step_out",
        "mark_read",
        "play_again",
    }
    assert offered(Bot(cast.spectator)) == {"mark_read"}
    always |= {"add_remark", "mark_read", "rename_element"}
    in_play = always | {
        "pose_problem",
        "prompt_players",
        "remind_players",
        "hand_over",
        "close_game",
    }
    assert offered() == in_play | {"add_action"}
    host.post(f"{made['url']}actions/", text="He waits.", focus="Hob")
    assert offered() == in_play | {"waive_wait"}
    host.post(f"{made['url']}close/")
    assert offered() == always | {"correct_epilogue", "reopen_game", "offer_story"}


def test_no_read_holds_vetoed_or_removed_words_or_who_asked(cast, game):
    path, brought = game.get_absolute_url(), (Element("SECRET", "character", "SECRET"),)
    action = act(game, cast.odo, "SECRET one.", "SECRET", introduces=brought)
    correct(action, cast.odo, "SECRET two."), deny(action, cast.aude)
    vetoes.ask_for_veto(action, actor=cast.aude, note="Please.")
    assert Bot(cast.host).items(f"{path}veto-requests/") == [
        {"action": action.pk, "note": "Please."}
    ]
    veto(action, cast.host)
    remarks.remove_remark(remarks.add_remark(game, actor=cast.odo, text="SECRET"), actor=cast.host)
    paths = [path + tail for tail in ("", "posts/", "story/", "never-happens/")]
    aude = Bot(cast.aude)
    replies = [aude.get(one) for one in [*paths, f"/actions/{action.pk}/"]]
    assert {(reply.status_code, "SECRET" in reply.text) for reply in replies} == {(200, False)}
    for user in (cast.odo, cast.host):
        assert Bot(user).get(f"/actions/{action.pk}/").json()["earlier_texts"] == ["SECRET one."]


@pytest.mark.parametrize("reader", ["host", "odo"])
def test_a_read_takes_the_same_queries_for_few_and_many_rows(cast, game, reader):
    bot, path = Bot(getattr(cast, reader)), game.get_absolute_url()
    tails = ["", "posts/", "story/", "never-happens/", "problems/", "veto-requests/"]
    paths = ["/c/picardy/games/", *(path + tail for tail in tails)]

    def counts_after(rounds):
        for _ in range(rounds):
            vetoes.ask_for_veto(act(game, cast.host), actor=cast.odo, note="Please.")
            deny(act(game, cast.odo), cast.aude), veto(act(game, cast.aude), cast.host)
            hosting.pose_problem(game, actor=cast.host, text="Why?")
            games.create_game(cast.campaign, actor=cast.odo, scenario=game.scenario)
        bot.get("/me/")
        return [
            sum(sql.startswith("SELECT") for sql in queries_of(lambda one=one: bot.get(one)))
            for one in paths
        ]

    assert counts_after(1) == counts_after(3)
