"""The rules alone. None of these tests can reach a database."""

import pytest

from advancement.rules import arguments as rules
from advancement.rules import odds
from advancement.rules.arguments import State
from advancement.rules.prompts import Phase, moment
from tests.pages import refused

FACES = range(1, 21)


def test_a4_a5_all_400_pairs_of_target_and_die():
    for target in FACES:
        statuses = [State(target, die).status for die in FACES]
        assert statuses == ["failed"] * (target - 1) + ["succeeded"] * (21 - target)
        assert odds.chance(target) == statuses.count("succeeded") * 5


def test_the_ladder():
    assert [(rung.target, rung.chance) for rung in odds.LADDER] == [
        *[(2, 95), (4, 85), (7, 70), (11, 50)],
        *[(15, 30), (18, 15), (20, 5)],
    ]


@pytest.mark.parametrize("typed", [0, 21, -3, "hard", "", "7.5", "1e1", "9" * 5000])
def test_a3_a_target_is_a_whole_number_from_1_to_20(typed):
    with refused("The target must be a whole number from 1 to 20"):
        odds.clean_target(typed)
    assert [odds.clean_target(good) for good in (1, " 20 ", "11+")] == [1, 20, 11]


@pytest.mark.parametrize(
    ("state", "seen", "seen_target", "reason"),
    [
        (State(11, changed_in=5), 5, 11, "None"),
        (State(11, changed_in=5), 4, None, "changed since you saw it"),
        (State(11), None, 7, "The target is now 11"),
        (State(), None, None, "not set a target"),
        (State(sent_back=True), None, None, "not set a target"),
        (State(11, 3), None, None, "already been rolled"),
        (State(11, lapsed=True), None, None, "lapsed"),
        (State(11, struck=True), None, None, "struck"),
        (State(11, withdrawn=True), None, None, "withdrawn"),
    ],
)
def test_a7_what_can_be_rolled(state, seen, seen_target, reason):
    assert reason in str(rules.bar_to_rolling(state, seen, seen_target))


@pytest.mark.parametrize(
    ("state", "now", "reason"),
    [
        (State(11, 3), (2, "post_game"), "None"),
        (State(lapsed=True), (3, "pre_game"), "None"),
        (State(11, 3), (2, "pre_game"), "later phase"),
        (State(11, 3), (1, "post_game"), "later phase"),
        (State(11, 11), (3, "pre_game"), "failed or lapsed"),
        (State(11, 3, struck=True), (3, "pre_game"), "failed or lapsed"),
    ],
)
def test_a6_what_can_be_made_again(state, now, reason):
    assert reason in str(rules.bar_to_retrying(state, moment(2, "pre_game"), moment(*now)))


def test_a9_a_prompt_takes_arguments_only_in_its_own_phase():
    assert [phase for phase in Phase if not rules.bar_to_arguing(phase, "post_game")] == [
        "post_game"
    ]
