"""The rules alone. None of these tests can reach a database."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product

import pytest

from matrix.rules import play
from matrix.rules.play import Table, Version
from matrix.rules.scenario import Scenario
from matrix.rules.telling import Telling, clean_story_text, effects_of
from matrix.rules.world import Effects, Element, Move, check_cap
from matrix.scenarios import ready_scenarios
from tests.factories import SCENARIO
from tests.pages import refused

NOON = datetime(1370, 6, 1, 12, tzinfo=UTC)
AUTHOR, OTHER = 1, 2
LATEST = Version(5, AUTHOR, NOON, added_in=10, written_in=12)
EARLIER = LATEST._replace(number=4)
TABLE = Table(latest=LATEST)
CLOSED = TABLE._replace(is_open=False)
WORLD = SCENARIO.opening_world()
MILL = Element("The Mill", "location")
WOLF = Element("Wolf", "character", "Grey.")


def test_m1_anyone_may_open_and_anyone_else_may_follow():
    assert play.bar_to_adding(Table(), AUTHOR) is None
    assert play.bar_to_adding(TABLE, OTHER) is None


@pytest.mark.parametrize(
    ("focus", "reason"),
    [("", "Choose a focus"), ("Nobody", "not in the story"), ("Key", "a thing")],
)
def test_m2_a_focus_is_a_character_or_a_location(focus, reason):
    with refused(reason):
        effects_of(Telling("x", focus, (Element("Key", "thing"),)), WORLD)
    assert effects_of(Telling("x", " the  MILL"), WORLD).focus == MILL


def test_m3_300_words_and_3_paragraphs_unless_the_host_makes_it_advice():
    at_limit = "\n\n".join([" ".join(["word"] * 100)] * 3)
    assert clean_story_text(at_limit, enforce_length=True) == at_limit
    for text, reason in [(at_limit + " more", "this has 301"), ("a\n\nb\n\nc\n\nd", "this has 4")]:
        with refused(reason):
            clean_story_text(text, enforce_length=True)
        assert clean_story_text(text, enforce_length=False) == text
    assert len(clean_story_text("a" * 10_000, enforce_length=False)) == 10_000
    with refused("10,000 characters"):
        clean_story_text("a" * 10_001, enforce_length=False)
    with refused("at least one word"):
        clean_story_text("?!", enforce_length=False)


@pytest.mark.parametrize("fate", [{}, {"dice": (1, 1)}, {"vetoed": True}])
def test_m4_the_latest_author_waits_whatever_became_of_it_unless_waived(fate):
    table = Table(latest=LATEST._replace(**fate))
    assert "twice running" in str(play.bar_to_adding(table, AUTHOR))
    assert play.bar_to_adding(table._replace(wait_waived=True), AUTHOR) is None


def test_an_action_is_held_back_by_a_newer_addition_and_not_by_a_correction():
    assert "arrived while" in str(play.bar_to_adding(TABLE, OTHER, seen=9))
    assert play.bar_to_adding(TABLE, OTHER, seen=10) is None


def test_m5_an_action_brings_in_moves_and_focuses_on_something_new():
    effects = effects_of(Telling("x", "", (WOLF,), (Move("wolf", "the abbey"),)), WORLD)
    assert effects.focus.name == "Wolf"
    assert WORLD.after([effects]).find("Wolf") == replace(WOLF, place="The Abbey", new=True)


@pytest.mark.parametrize(
    ("effects", "reason"),
    [
        ({"introduces": (Element("anselm", "thing"),)}, "already in the story"),
        ({"introduces": (WOLF, WOLF)}, "already in the story"),
        ({"introduces": (Element("Wolf", "beast"),)}, "character, a location or a thing"),
        ({"introduces": (Element("", "thing", "Odd."),)}, "name cannot be empty"),
        ({"introduces": tuple(Element(f"w{n}", "thing") for n in range(11))}, "at most 10"),
        ({"moves": (Move("The Mill", "The Abbey"),)}, "not a character"),
        ({"moves": (Move("Anselm", "Perrette"),)}, "not a location"),
        ({"moves": (Move("Anselm", ""),)}, "Choose the location"),
        ({"moves": (Move("Anselm", "The Mill"), Move("Anselm", "The Abbey"))}, "moved twice"),
    ],
)
def test_m5_elements_and_moves_must_make_sense(effects, reason):
    with refused(reason):
        effects_of(Telling("x", "Anselm", **effects), WORLD)


def test_m6_the_cap_counts_new_locations_and_refuses_only_introductions():
    two = WORLD.after([Effects(MILL, (WOLF, Element("Cave", "location")))])
    check_cap(WORLD, two, 2)
    check_cap(two, two, 0)
    with refused("capped the new elements at 1"):
        check_cap(WORLD, two, 1)


def test_m6_a_new_thing_counts_under_the_cap():
    with refused("this would make 1"):
        check_cap(WORLD, WORLD.after([Effects(MILL, (Element("Key", "thing"),))]), 0)


@pytest.mark.parametrize(
    ("table", "version", "player", "seconds", "reason"),
    [
        (TABLE, LATEST, AUTHOR, 600, "None"),
        (TABLE, LATEST, AUTHOR, 601, "10 minutes"),
        (TABLE, LATEST, OTHER, 0, "Only its author"),
        (TABLE, EARLIER, AUTHOR, 0, "latest addition"),
        (TABLE, LATEST._replace(dice=(6, 6)), AUTHOR, 0, "rolled against"),
        (TABLE, LATEST._replace(vetoed=True), AUTHOR, 0, "vetoed"),
        (CLOSED, LATEST, AUTHOR, 0, "closed"),
    ],
)
def test_m7_when_an_action_can_be_corrected(table, version, player, seconds, reason):
    moment = NOON + timedelta(seconds=seconds)
    assert reason in str(play.bar_to_correcting(table, version, player, moment))


@pytest.mark.parametrize(
    ("table", "version", "seen", "reason"),
    [
        (TABLE, EARLIER, 12, "None"),
        (TABLE, EARLIER, 11, "has changed"),
        (TABLE, EARLIER._replace(dice=(3, 4)), None, "never be rewritten"),
        (TABLE, EARLIER._replace(dice=(3, 3), current=False), None, "denied"),
        (TABLE, EARLIER._replace(vetoed=True, current=False), None, "vetoed"),
        (TABLE, EARLIER._replace(current=False), None, "current version"),
        (CLOSED, EARLIER, None, "closed"),
    ],
)
def test_m8_m9_what_can_be_rewritten(table, version, seen, reason):
    assert reason in str(play.bar_to_rewriting(table, version, seen))


def test_m8_a_rewrite_starts_from_the_old_focus_elements_and_moves():
    old = Effects(MILL, (WOLF,), (Move("Wolf", "The Mill"),))
    assert effects_of(Telling("new words"), WORLD.after([old]), old) == old


def test_m9_a_scene_reads_as_its_newest_version_that_was_not_struck_out():
    denied, vetoed = Version(6, 1, NOON, dice=(1, 2)), Version(7, 1, NOON, vetoed=True)
    assert play.current_version([EARLIER, LATEST, denied, vetoed]) == 5
    assert play.current_version([denied, vetoed]) is None


def test_m11_moves_apply_in_story_order():
    there, back = (Effects(MILL, moves=(Move("Perrette", to),)) for to in ("The Abbey", "The Mill"))
    assert WORLD.after([there, back]).find("Perrette").place == "The Mill"
    assert WORLD.after([back, there]).find("Perrette").place == "The Abbey"


@pytest.mark.parametrize("use", [Effects(WOLF), Effects(MILL, moves=(Move("Wolf", "The Mill"),))])
def test_m11_an_element_in_use_outlives_its_introduction_by_name_alone(use):
    [wolf] = WORLD.after([use]).new_elements
    assert (wolf.name, wolf.kind, wolf.description) == ("Wolf", "character", "")


@pytest.mark.parametrize(
    ("table", "version", "player", "seen", "reason"),
    [
        (TABLE, LATEST, OTHER, 12, "None"),
        (TABLE, LATEST, OTHER, 11, "has changed"),
        (TABLE, EARLIER, OTHER, None, "latest addition"),
        (TABLE, LATEST._replace(vetoed=True), OTHER, None, "vetoed"),
        (TABLE, LATEST, AUTHOR, None, "your own"),
        (TABLE, LATEST._replace(dice=(6, 6)), OTHER, None, "only one roll"),
        (CLOSED, LATEST, OTHER, None, "closed"),
    ],
)
def test_m12_m14_what_can_be_rolled_against(table, version, player, seen, reason):
    assert reason in str(play.bar_to_rolling(table, version, player, seen))


def test_m13_21_of_the_36_rolls_confirm():
    verdicts = [play.verdict(dice) for dice in product(range(1, 7), repeat=2)]
    assert (verdicts.count("confirmed"), verdicts.count("denied")) == (21, 15)
    assert (play.verdict((1, 6)), play.verdict((1, 5))) == ("confirmed", "denied")


def test_a_cast_is_read_as_people_type_it():
    cast = "\r\n- Guy @ the mill : Says: no.\r\n\r\n• Wat\r\nJean\tA cook.\r\nme@home\n"
    cast += "Bob@The Mill - Old - and slow"
    assert replace(SCENARIO, cast=cast).opening_world().characters == [
        Element("Guy", "character", "Says: no.", "The Mill"),
        Element("Wat", "character"),
        Element("Jean", "character", "A cook."),
        Element("me@home", "character"),
        Element("Bob", "character", "Old - and slow", "The Mill"),
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cast": "Guy\n\nguy: again"}, "line 3 of the cast, is named twice"),
        ({"cast": "The Mill"}, "named twice"),
        ({"cast": "Guy @ Rome: lost"}, "line 1 of the cast, Guy starts at “Rome”"),
        ({"locations": ": nameless"}, "line 1 of the locations cannot be empty"),
        ({"cast": "x" * 101}, "at most 100 characters"),
        ({"cast": "", "locations": ""}, "name at least one"),
        ({"cast": "\n".join(map(str, range(499)))}, "at most 500"),
        ({"problem": " "}, "The problem cannot be empty"),
    ],
)
def test_a_scenario_that_cannot_start_says_where_it_is_wrong(change, reason):
    with refused(reason):
        replace(SCENARIO, **change).opening_world()


def test_a_draft_needs_only_a_title():
    assert Scenario(title=" A  start ").tidied() == Scenario(title="A start")
    with refused("50,000 characters"):
        Scenario(title="A", backstory="x" * 50_001).tidied()


def test_three_ready_scenarios_each_have_six_characters_and_three_locations():
    worlds = [ready.scenario.opening_world() for ready in ready_scenarios().values()]
    assert [(len(world.characters), len(world.locations)) for world in worlds] == [(6, 3)] * 3
