from collections import Counter

import pytest

from tests.site import all_at_once


@pytest.fixture(scope="module")
def crowd(site):
    return site.campaign("gm", *["player"] * 20)


def statuses(calls):
    return Counter(response.status_code for response in all_at_once(calls))


def test_20_rolls_on_one_action_give_one_roll(crowd):
    campaign, gm, *players = crowd
    game = gm.start_game(campaign)
    action = gm.act(game, "It rains.")
    answers = all_at_once(
        [lambda player=player: player.post(f"{action}roll/") for player in players]
    )
    assert Counter(answer.status_code for answer in answers) == {302: 1, 409: 19}
    assert sum("already been rolled" in answer.text for answer in answers) == 19
    assert gm.get(game).text.count("rolled against it.") == 1


def test_20_posts_by_one_player_give_one_action(crowd):
    campaign, gm, player, *_ = crowd
    game = gm.start_game(campaign)
    posts = [
        lambda number=number: player.post(f"{game}actions/", text=f"Try {number}.", focus="Anselm")
        for number in range(20)
    ]
    assert statuses(posts) == {302: 1, 409: 19}
    assert len(gm.json(game)["actions"]) == 1


def test_20_resends_of_one_post_all_succeed_and_give_one_action(crowd):
    campaign, gm, player, *_ = crowd
    game = gm.start_game(campaign)
    resends = [lambda: player.post(f"{game}actions/", text="Once.", focus="Anselm", key="k")] * 20
    assert statuses(resends) == {302: 20}
    assert len(gm.json(game)["actions"]) == 1


def test_20_players_posting_at_once_are_all_numbered_in_turn(crowd):
    campaign, gm, *players = crowd
    game = gm.start_game(campaign)
    posts = [
        lambda player=player: player.post(f"{game}actions/", text="Me.", focus="Anselm")
        for player in players
    ]
    assert statuses(posts) == {302: 20}
    assert [action["number"] for action in gm.json(game)["actions"]] == list(range(1, 21))
