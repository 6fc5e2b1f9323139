from collections import Counter
from functools import partial

import pytest

from tests.factories import PASSWORD
from tests.pages import as_opened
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


def test_an_account_that_is_deleted_amid_its_own_moves_leaves_no_campaign_without_a_gm(site):
    _, _, *leavers = site.campaign("maud", "odo", "aude", "hugh")
    arms = {"field": "or", "design": "fess", "tincture": "vert"}
    for leaver in leavers:
        found = {"name": f"Founded by {leaver.name}", "visibility": "open"}
        replies = all_at_once(
            [
                partial(leaver.through(site).post, "/profile/delete/", password=PASSWORD),
                *[partial(leaver.through(site).post, "/campaigns/new/", **found)] * 3,
                *[partial(leaver.through(site).post, "/profile/", **arms)] * 3,
            ]
        )
        assert replies[0].status_code == 302
        assert {reply.status_code for reply in replies} <= {302, 403}
    assert "Founded by" not in site.visitor().get("/").text


def test_two_saves_of_one_field_at_once_let_only_one_through(site):
    campaign, maud = site.campaign("maud")
    form = as_opened(maud.get(f"{campaign}settings/"))
    saves = [form | {"description": f"Version {number}"} for number in range(4)]
    replies = all_at_once([partial(maud.post, f"{campaign}settings/", **one) for one in saves])
    assert sorted(reply.status_code for reply in replies) == [302, 409, 409, 409]
