"""Draws, as pure functions. None of these tests can reach a database."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from joust.rules.brackets import draw
from joust.rules.progress import Result, dependents, fixtures, is_finished
from joust.rules.standings import champion, knockout_standings, round_robin_standings

FIRST_ROUNDS = {
    2: "1-2",
    3: "1-0 2-3",
    4: "1-4 2-3",
    5: "1-0 4-5 2-0 3-0",
    6: "1-0 4-5 2-0 3-6",
    7: "1-0 4-5 2-7 3-6",
    8: "1-8 4-5 2-7 3-6",
    12: "1-0 8-9 4-0 5-12 2-0 7-10 3-0 6-11",
    16: "1-16 8-9 4-13 5-12 2-15 7-10 3-14 6-11",
    17: "1-0 16-17 8-0 9-0 4-0 13-0 5-0 12-0 2-0 15-0 7-0 10-0 3-0 14-0 6-0 11-0",
}
FIELDS = [
    *((form, size) for form in ("single", "third", "double") for size in range(2, 65)),
    *(("round_robin", size) for size in range(2, 33)),
]


def play(matches, decide, trouble=lambda results, withdrawn: None):
    """Rides every ready match, wave after wave, and gives withdrawn knights' walkovers."""
    results, withdrawn = {}, set()
    for wave in range(40):
        found = fixtures(matches, results, withdrawn)
        if is_finished(found):
            return found, results, withdrawn
        for key, fixture in found.items():
            if fixture.state == "ready":
                gone = [seed in withdrawn for seed in fixture.seeds]
                results[key] = Result(int(gone[0])) if any(gone) else decide(fixture)
        if wave < 20:
            trouble(results, withdrawn)
    pytest.fail("The tournament stalled.")


def better_seed(fixture):
    return Result(int(fixture.seeds[1] < fixture.seeds[0]))


@pytest.mark.parametrize("form", ["single", "double"])
@pytest.mark.parametrize("size", FIRST_ROUNDS)
def test_t2_first_rounds_follow_the_standard_order_with_byes_for_the_top_seeds(form, size):
    first = [match for match in draw(form, size) if match.key.startswith("W1-")]
    assert " ".join("{}-{}".format(*match.sources) for match in first) == FIRST_ROUNDS[size]


@pytest.mark.parametrize("troubled", [False, True], ids=["smooth", "troubled"])
def test_every_format_and_size_finishes_with_the_right_jousts_and_places_everyone_once(troubled):
    for run, (form, size) in enumerate(FIELDS * 4):
        chance, is_league = Random(run), form == "round_robin"
        matches = draw("single" if form == "third" else form, size, form == "third")

        def decide(fixture, chance=chance, is_league=is_league):
            return Result(chance.choice([0, 1, None] if is_league else [0, 1]))

        def trouble(results, withdrawn, chance=chance, size=size, matches=matches):
            withdrawn.update(chance.sample(range(1, size + 1), chance.choice([0, 0, 1, 2])))
            if results and chance.random() < 0.3:
                annulled = chance.choice(list(results))
                for key in {annulled, *dependents(matches, annulled)}:
                    results.pop(key, None)

        found, results, withdrawn = play(matches, decide, *[trouble] * troubled)
        table = (round_robin_standings if is_league else knockout_standings)(size, found, results)
        assert sorted(row.seed for row in table) == list(range(1, size + 1)), (form, size)
        assert all(1 <= row.place <= size for row in table)
        firsts = [row.seed for row in table if row.place == 1]
        assert len(firsts) == 1 or (not firsts and len(withdrawn) > 1 and not champion(found))

        ridden = [one for one in found.values() if one.state == "decided"]
        assert len(ridden) == len(results)
        lives = {"single": 1, "double": 2}.get(form)
        assert not lives or all(row.losses <= lives for row in table)
        if any(one.state == "skipped" and set(one.seeds) <= withdrawn for one in found.values()):
            continue
        if is_league:
            assert sorted(one.seeds for one in ridden) == list(combinations(range(1, size + 1), 2))
        elif form == "double":
            assert len(ridden) == 2 * size - 2 + table[0].losses
            assert [row.losses for row in table[1:]] == [2] * (size - 1)
        else:
            assert len(ridden) == size - 1 + (form == "third" and size > 3)


@pytest.mark.parametrize(
    ("form", "third_place", "expected"),
    [
        ("single", False, [1, 2, 3, 3, 5, 5, 5, 5]),
        ("single", True, [1, 2, 3, 4, 5, 5, 5, 5]),
        ("double", False, [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_t5_places_follow_the_round_of_elimination(form, third_place, expected):
    found, results, _ = play(draw(form, 8, third_place), better_seed)
    assert [(row.seed, row.place) for row in knockout_standings(8, found, results)] == list(
        enumerate(expected, start=1)
    )


def test_t3_two_knights_ride_a_decider_if_the_unbeaten_one_loses():
    winners = iter([0, 1, 1])
    found, results, _ = play(draw("double", 2), lambda fixture: Result(next(winners)))
    assert (list(results), champion(found)) == (["W1-1", "F1", "F2"], 2)


def test_t3_losers_drop_in_reversed_half_reversed_swapped_in_order_and_then_again():
    def drops(winners_round):
        meeting = [m for m in draw("double", 128) if m.key.startswith(f"L{2 * winners_round - 2}-")]
        return [int(match.sources[0].key.split("-")[1]) for match in meeting]

    assert drops(2) == list(range(32, 0, -1))
    assert drops(3) == [*range(8, 0, -1), *range(16, 8, -1)]
    assert (drops(4), drops(5), drops(6)) == ([5, 6, 7, 8, 1, 2, 3, 4], [1, 2, 3, 4], [2, 1])


def test_t3_sixteen_knights_have_no_rematch_before_the_fourth_losers_round():
    chance = Random(16)
    for _ in range(200):
        found, *_ = play(draw("double", 16), lambda fixture: Result(chance.randrange(2)))
        early = [
            one for key, one in found.items() if key[0] == "W" or key[:2] in ("L1", "L2", "L3")
        ]
        assert max(Counter(frozenset(one.seeds) for one in early).values()) == 1


def test_t4_in_an_odd_field_each_knight_rests_once():
    matches = draw("round_robin", 7)
    rounds = [
        {seed for m in matches if m.round == number for seed in m.sources} for number in range(1, 8)
    ]
    assert sorted(seed for busy in rounds for seed in set(range(1, 8)) - busy) == list(range(1, 8))


@pytest.mark.parametrize(
    ("scores", "order", "deciders"),
    [
        (
            {
                (1, 2): (5, 0),
                (2, 3): (3, 1),
                (1, 3): (1, 2),
                (1, 4): (1, 0),
                (2, 4): (1, 0),
                (3, 4): (1, 0),
            },
            [1, 3, 2, 4],
            ["point difference"] * 3 + [""],
        ),
        (
            {
                (1, 2): (0, 1),
                (1, 3): (9, 0),
                (1, 4): (9, 0),
                (2, 3): (0, 1),
                (2, 4): (1, 0),
                (3, 4): (0, 1),
            },
            [2, 1, 4, 3],
            ["results among those tied"] * 4,
        ),
        ({(1, 2): (1, 1), (1, 3): (1, 0), (2, 3): (3, 2)}, [2, 1, 3], ["points scored"] * 2 + [""]),
        ({(1, 2): (2, 2)}, [1, 2], ["seed"] * 2),
    ],
)
def test_t4_ties_are_broken_in_order_and_the_table_says_how(scores, order, deciders):
    def decide(fixture):
        first, second = scores[fixture.seeds]
        return Result(None if first == second else int(second > first), (first, second))

    found, results, _ = play(draw("round_robin", len(order)), decide)
    table = round_robin_standings(len(order), found, results)
    assert ([row.seed for row in table], [row.decided_by for row in table]) == (order, deciders)


def test_t6_where_two_withdrawn_knights_meet_a_bye_goes_forward():
    found = fixtures(draw("single", 4), {"W1-2": Result(0)}, withdrawn={1, 4})
    assert (found["W2-1"].seeds, champion(found)) == ((0, 2), 2)
