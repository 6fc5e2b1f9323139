from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from advancement.services.deciding import send_back
from campaigns.notices.waiting import needs_of
from campaigns.services.campaigns import archive_campaign, restore_campaign
from campaigns.services.members import leave_campaign, remove_member
from joust.services.friendlies import accept_challenge, start_friendly
from joust.services.riding import play_card
from matrix.services.games import close_game
from matrix.services.hosting import hand_over, prompt_players
from matrix.services.nudging import nudge_quiet_games, set_quiet_days
from matrix.services.players import step_out
from matrix.services.remarks import add_remark
from matrix.services.vetoes import ask_for_veto, decline_veto
from tests.advancement.moves import Evening
from tests.factories import CampaignFactory, GameFactory, KnightFactory, MembershipFactory
from tests.joust.moves import deal, friendly
from tests.matrix.moves import act, now, read
from tests.pages import client_for, queries_of, refused, soup, words


def waiting(user):
    return [need.sentence for need in needs_of(user)]


def test_unread_story_waits_until_it_is_read_or_stepped_out_of(cast, game):
    assert waiting(cast.odo) == ["A story that you have not opened"]
    assert waiting(cast.host) == waiting(cast.spectator) == waiting(cast.member("late")) == []
    read(game, cast.odo, cast.gm)
    assert waiting(cast.odo) == []
    step_out(game, actor=cast.gm)
    act(game, cast.aude), act(game, cast.host)
    assert (waiting(cast.odo), waiting(cast.aude)) == (["2 unread posts"], ["1 unread post"])
    assert waiting(cast.gm) == []
    act(game, cast.gm), act(game, cast.odo)
    assert waiting(cast.gm) == ["3 unread posts"]


def test_a_prompt_waits_on_its_addressee_until_they_post(cast, game):
    prompt_players(game, actor=cast.host, addressee=cast.odo)
    read(game, cast.odo, cast.aude)
    assert (waiting(cast.odo), waiting(cast.aude)) == (
        ["The host asks you: what happens next?"],
        [],
    )
    act(game, cast.odo)
    assert waiting(cast.odo) == []


def test_a_veto_request_waits_on_the_host_and_the_gms_alone(cast, game):
    action = act(game, cast.aude)
    ask_for_veto(action, actor=cast.odo, note="Please.")
    people = [cast.host, cast.gm, cast.odo, cast.aude]
    read(game, *people)
    assert list(map(waiting, people)) == [["1 request for a veto"]] * 2 + [[], []]
    decline_veto(action, actor=cast.gm)
    assert waiting(cast.host) == []


def test_a_request_about_ones_own_post_waits_on_another_gm_if_there_is_one(cast, game):
    for author in (cast.host, cast.gm):
        ask_for_veto(act(game, author), actor=cast.odo, note="Please.")
    read(game, cast.host, cast.gm)
    assert waiting(cast.host) == ["1 request for a veto"]
    assert waiting(cast.gm) == ["2 requests for a veto"]
    cast.member("jehan", "gm")
    assert waiting(cast.gm) == ["1 request for a veto"]


@pytest.mark.parametrize("how", ["handed over", "left"])
def test_a_new_host_who_had_stepped_out_is_told_and_is_back_in(cast, game, how):
    read(game, cast.gm)
    step_out(game, actor=cast.gm)
    if how == "left":
        leave_campaign(cast.campaign, actor=cast.host)
    else:
        hand_over(game, actor=cast.host, host=cast.gm)
    told = needs_of(cast.gm)[0]
    assert (told.sentence, bool(told.keys)) == ("You are now the host", True)
    read(game, cast.gm)
    act(game, cast.odo)
    assert waiting(cast.gm) == ["1 unread post"]


def test_an_argument_waits_on_whoever_has_to_make_judge_rework_or_roll_it(cast):
    evening = Evening(cast)
    assert (waiting(cast.gm), waiting(cast.spectator)) == ([], [])
    argument = evening.argue(cast.odo)
    rest = "4 prompts to answer with an argument"
    assert (waiting(cast.gm), waiting(cast.odo)) == (["1 argument to judge"], [rest])
    send_back(argument, actor=cast.gm, note="Why?")
    assert (waiting(cast.gm), waiting(cast.odo)) == ([], ["1 argument sent back to you", rest])
    evening.judge(argument)
    assert (waiting(cast.gm), waiting(cast.odo)) == ([], ["1 argument to roll for", rest])
    evening.move_to("at_table")
    assert waiting(cast.odo) == []


def test_a_joust_waits_on_whoever_has_to_accept_deal_or_play(cast):
    his, hers = (KnightFactory(campaign=cast.campaign, rider=one) for one in (cast.odo, cast.aude))
    joust = start_friendly(cast.campaign, actor=cast.odo, first_id=his.pk, second_id=hers.pk)
    assert (waiting(cast.odo), waiting(cast.aude)) == ([], ["A challenge to accept"])
    accept_challenge(joust, actor=cast.aude)
    assert "close the bets" in waiting(cast.odo)[0]
    deal(cast, joust, "AH KH QH 2H")
    play_card(joust, actor=cast.odo, card="AH")
    assert (waiting(cast.odo), waiting(cast.aude)) == ([], ["A card to play in pass 1"])


@pytest.mark.parametrize("end", ["removed", "archived"])
def test_nothing_waits_in_a_campaign_that_one_has_left_or_that_is_archived(cast, game, end):
    Evening(cast)
    prompt_players(game, actor=cast.host, addressee=cast.odo)
    deal(cast, friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo)))
    assert len(waiting(cast.odo)) == 4
    if end == "removed":
        remove_member(cast.membership(cast.odo), actor=cast.gm)
    else:
        archive_campaign(cast.campaign, actor=cast.gm)
    assert waiting(cast.odo) == []


def test_the_count_is_in_the_header_and_the_title_of_every_page(cast, game):
    Evening(cast)
    client = client_for(cast.odo)
    page = client.get("/c/picardy/company/")
    assert words(page, "title").startswith("(2) The company")
    assert words(page, "#waiting") == "2 waiting on you"
    assert "The Stopped Wheel · Picardy" in words(client.get("/"), "#needs")
    read(game, cast.odo)
    assert words(client.get(game.get_absolute_url()), "#waiting .count") == "1"
    assert client.post("/waiting/").json()["count"] == 1
    assert soup(client_for(cast.spectator).get("/")).select_one("#waiting").has_attr("hidden")


def test_the_home_page_takes_the_same_queries_at_1_and_30_campaigns(cast):
    def fill():
        action = act(GameFactory(campaign=cast.campaign, host=cast.odo), cast.gm)
        prompt_players(action.game, actor=cast.gm, addressee=cast.odo)
        ask_for_veto(action, actor=cast.gm, note="Please.")
        evening = Evening(cast)
        evening.judge(evening.argue(cast.odo))
        deal(cast, friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo)))

    client = client_for(cast.odo)
    fill()
    few = len(queries_of(lambda: client.get("/")))
    for _ in range(29):
        cast.campaign = CampaignFactory()
        MembershipFactory(campaign=cast.campaign, user=cast.gm, role="gm")
        MembershipFactory(campaign=cast.campaign, user=cast.odo)
        fill()
    assert len(queries_of(lambda: client.get("/"))) == few
    assert len(soup(client.get("/")).select("#needs li")) == 30 * 6


def nudges_after(game, days):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        nudge_quiet_games()
    return game.posts.filter(kind="nudge").count()


def test_a_quiet_game_is_nudged_once_and_again_only_after_an_addition(cast, game):
    set_quiet_days(game, actor=cast.host, days=5)
    assert [nudges_after(game, days) for days in (4.9, 5.1, 60)] == [0, 1, 1]
    assert waiting(cast.host) == ["The story has gone quiet. What happens next?"]
    assert "The story has gone quiet." in words(client_for(cast.odo).get(game.get_absolute_url()))
    add_remark(game, actor=cast.odo, text="Sorry, busy.")
    assert nudges_after(game, 60) == 1
    act(game, cast.odo)
    assert [nudges_after(game, days) for days in (4.9, 5.1)] == [1, 2]


@pytest.mark.parametrize("stop", ["turned off", "closed", "archived"])
def test_no_nudge_comes_when_none_is_wanted(cast, game, stop):
    assert now(game).nudge_at
    if stop == "turned off":
        set_quiet_days(game, actor=cast.host, days=None)
    elif stop == "closed":
        close_game(game, actor=cast.host)
    else:
        archive_campaign(cast.campaign, actor=cast.gm)
    assert nudges_after(game, 100) == 0


def test_a_restored_campaign_gets_its_days_of_quiet_afresh(cast, game):
    archive_campaign(cast.campaign, actor=cast.gm)
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        restore_campaign(cast.campaign, actor=cast.gm)
        step_out(game, actor=cast.odo)
    assert [nudges_after(game, days) for days in (30.1, 32.9, 33.1)] == [0, 0, 1]


def test_the_days_of_quiet_have_bounds(cast, game):
    for days in (0, 91):
        with refused("from 1 to 90"):
            set_quiet_days(game, actor=cast.host, days=days)
