from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from campaigns.dice import fair_die
from matrix.models import Roll
from matrix.rules.world import Element, Move
from matrix.services import actions, games, hosting, players, remarks
from tests.factories import GameFactory
from tests.matrix.moves import act, confirm, correct, deny, now, rewrite, story, veto
from tests.pages import refused

WOLF = (Element("Wolf", "character"),)


def seated(game):
    return sorted(game.players.values_list("user__username", flat=True))


def test_starting_posts_the_scenario_and_asks_what_happens_next(game):
    assert [post.kind for post in game.posts.order_by("position")] == ["scenario", "prompt"]


def test_a_player_joins_by_posting_and_may_step_out(cast, game):
    act(game, cast.odo)
    assert seated(game) == ["hugh", "odo"]
    players.step_out(game, actor=cast.odo)
    assert seated(game) == ["hugh"]
    with refused("Hand the game"):
        players.step_out(game, actor=cast.host)


def test_a_remark_is_enough_to_join(cast, game):
    remarks.add_remark(game, actor=cast.aude, text="May I?")
    assert seated(game) == ["aude", "hugh"]


def test_m3_a_game_enforces_the_length_until_its_host_makes_it_advice(cast, game):
    long = "word " * 300 + "more"
    with refused("at most 300 words"):
        act(game, cast.odo, long)
    rules = {"title": "T", "backstory": "", "element_cap": None}
    games.adjust_game(game, actor=cast.host, enforce_length=False, **rules)
    assert act(game, cast.odo, long).post.text == long


def test_m4_only_an_action_or_a_rewrite_ends_a_wait(cast, game):
    first = act(game, cast.host)
    remarks.add_remark(game, actor=cast.odo, text="Hm.")
    hosting.prompt_players(game, actor=cast.gm)
    for attempt in (lambda: act(game, cast.host), lambda: rewrite(first, cast.host)):
        with refused("twice running"):
            attempt()
    deny(rewrite(first, cast.odo), cast.aude)
    with refused("twice running"):
        act(game, cast.odo)
    assert act(game, cast.host).number == 3


def test_m4_a_waiver_is_public_and_good_for_one_addition(cast, game):
    with refused("Nobody is waiting"):
        hosting.waive_wait(game, actor=cast.host)
    act(game, cast.odo)
    assert hosting.waive_wait(game, actor=cast.host).addressee == cast.odo
    act(game, cast.odo)
    with refused("twice running"):
        act(game, cast.odo)


def test_m4_a_correction_does_not_spend_a_waiver(cast, game):
    action = act(game, cast.odo)
    hosting.waive_wait(game, actor=cast.host)
    correct(action, cast.odo, "Better.")
    assert act(game, cast.odo).number == 2


def test_m6_a_cap_set_mid_game_stops_only_introductions(cast, game):
    wolf = act(game, cast.odo, introduces=WOLF)
    rules = {"title": "T", "backstory": "", "enforce_length": True}
    games.adjust_game(game, actor=cast.host, element_cap=0, **rules)
    with refused("capped"):
        act(game, cast.aude, introduces=(Element("Cave", "location"),))
    rewrite(wolf, cast.aude)
    assert act(game, cast.odo, focus="Wolf").focus == "Wolf"


def test_m6_a_rewrite_may_swap_an_element_at_the_cap_but_not_add_one(cast):
    game = GameFactory(campaign=cast.campaign, host=cast.host, element_cap=1)
    wolf, bear = act(game, cast.odo, "A wolf.", introduces=WOLF), (Element("Bear", "character"),)
    with refused("capped"):
        rewrite(wolf, cast.aude, introduces=WOLF + bear)
    assert story(game) == ["A wolf."]
    rewrite(wolf, cast.aude, introduces=bear)
    assert [element.name for element in now(game).world.new_elements] == ["Bear"]


def test_m7_a_correction_keeps_the_earlier_text_and_is_no_addition(cast, game, time_machine):
    action = correct(act(game, cast.odo, "Teh wolf."), cast.odo, "The wolf.", introduces=WOLF)
    assert (action.earlier_texts, story(game)) == (["Teh wolf."], ["The wolf."])
    assert now(game).world.find("Wolf")
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    with refused("10 minutes"):
        correct(action, cast.odo, "The bear.")


def test_m7_a_correction_does_not_start_the_10_minutes_again(cast, game, time_machine):
    action = act(game, cast.odo)
    time_machine.move_to(timezone.now() + timedelta(minutes=9))
    correct(action, cast.odo, "The wolf.")
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    with refused("10 minutes"):
        correct(action, cast.odo, "The bear.")


def test_m8_a_rewrite_must_change_something_even_after_a_correction(cast, game):
    action = act(game, cast.odo, "It rains.")
    with refused("must change something"):
        rewrite(action, cast.aude, "It  rains.\r\n")
    refocused = rewrite(action, cast.aude, "It rains.", focus="Anselm")
    with refused("must change something"):
        correct(refocused, cast.aude, "It rains.", focus="Perrette")


def test_m9_a_scene_keeps_its_place_falls_back_and_drops_out(cast, game):
    first = act(game, cast.odo, "One.")
    act(game, cast.aude, "Two.")
    second = rewrite(first, cast.odo, "Uno.")
    third = rewrite(second, cast.aude, "Eins.")
    assert story(game) == ["Eins.", "Two."]
    deny(third, cast.odo)
    assert story(game) == ["Uno.", "Two."]
    veto(second, cast.host)
    assert story(game) == ["One.", "Two."]
    veto(first, cast.host)
    assert story(game) == ["Two."]


def test_m11_a_struck_introduction_frees_its_place_unless_the_element_is_in_use(cast):
    game = GameFactory(campaign=cast.campaign, host=cast.host, element_cap=1)
    deny(act(game, cast.odo, introduces=(Element("Bear", "character"),)), cast.aude)
    wolf = act(game, cast.aude, introduces=WOLF)
    use = act(game, cast.odo, focus="Wolf")
    veto(wolf, cast.host)
    assert now(game).world.find("Wolf")
    veto(use, cast.host)
    assert now(game).world == now(game).opening_world


def test_m11_rewriting_an_early_move_does_not_undo_a_later_one(cast, game):
    early = act(game, cast.odo)
    act(game, cast.aude, moves=(Move("Anselm", "The Abbey"),))
    rewrite(early, cast.odo, moves=(Move("Anselm", "The Mill"),))
    assert now(game).world.find("Anselm").place == "The Abbey"


def test_m12_no_roll_or_rewrite_lands_on_text_that_the_player_has_not_seen(cast, game):
    action = act(game, cast.odo)
    seen = now(game).version
    correct(action, cast.odo, "Something else.")
    for attempt in (confirm, rewrite):
        with refused("has changed since"):
            attempt(action, cast.aude, seen=seen)
    seen = now(game).version
    remarks.add_remark(game, actor=cast.host, text="Hm.")
    assert confirm(action, cast.aude, seen=seen).verdict == "confirmed"


def test_m13_a_roll_is_of_two_six_sided_dice(cast, game):
    roll = actions.roll_against(act(game, cast.odo), actor=cast.aude, die=lambda sides: sides)
    assert (roll.first, roll.second) == (6, 6)


def test_m14_the_database_itself_allows_one_roll(cast, game):
    action = act(game, cast.odo)
    confirm(action, cast.aude)
    with pytest.raises(IntegrityError):
        Roll.objects.create(action=action, first=1, second=1)


def test_a_fair_die_shows_every_face_and_no_other():
    assert {fair_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_m16_denied_words_cannot_come_back_by_any_door(cast, game):
    other = act(game, cast.aude)
    deny(act(game, cast.odo, "The abbot confesses."), cast.aude)
    again = "the *ABBOT*,  confesses!"
    for attempt in [
        lambda: act(game, cast.host, again),
        lambda: rewrite(other, cast.host, again),
        lambda: correct(act(game, cast.host), cast.host, again),
    ]:
        with refused("denied as #2"):
            attempt()
    elsewhere = GameFactory(campaign=cast.campaign, host=cast.host)
    assert act(elsewhere, cast.odo, again).number == 1


def test_m16_a_veto_does_not_lift_a_denial(cast, game):
    action = act(game, cast.odo, "The abbot confesses.")
    deny(action, cast.aude)
    veto(action, cast.host)
    with refused("denied as #1"):
        act(game, cast.aude, "The abbot confesses.")


def test_m16_a_denied_rewrite_that_kept_the_words_denies_only_what_it_did(cast, game):
    action, move = act(game, cast.odo, "It rains."), (Move("Anselm", "The Mill"),)
    deny(rewrite(action, cast.aude, "It rains.", moves=move), cast.odo)
    with refused("denied as #2"):
        rewrite(action, cast.host, "It rains!", moves=move)
    assert rewrite(action, cast.host, "It rains.", focus="Anselm").current


def test_m8_a_new_paragraph_is_a_change(cast, game):
    assert rewrite(act(game, cast.odo, "One. Two."), cast.aude, "One.\n\nTwo.").current


def test_m23_a_remark_is_short_and_outside_the_story(cast, game):
    remarks.add_remark(game, actor=cast.odo, text="a" * 139 + "\r\n" + "b" * 140)
    with refused("at most 280 characters"):
        remarks.add_remark(game, actor=cast.odo, text="a" * 281)
    assert story(game) == []


def test_a_resend_gives_the_first_result_before_any_rule_is_checked(cast, game):
    first = act(game, cast.odo, "One\r\nline.", key="k")
    games.close_game(game, actor=cast.host)
    version = now(game).version
    assert act(game, cast.odo, "One\nline.", key="k") == first
    assert now(game).version == version
    with refused("different words"):
        act(game, cast.odo, "Two.", key="k")


def test_a_key_belongs_to_one_account_and_is_not_spent_by_a_refusal(cast, game):
    with refused("Choose a focus"):
        act(game, cast.odo, "One.", focus="", key="k")
    assert act(game, cast.odo, "One.", key="k") != act(game, cast.aude, "One.", key="k")
    with refused("at most 64"):
        act(game, cast.host, key="k" * 65)
