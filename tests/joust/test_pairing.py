"""T9, T10 and J20, as pure rules."""

import json
from collections import Counter
from itertools import chain, product
from random import Random

import pytest

from joust.rules import odds
from joust.rules.brackets import BYE, draw, opening_pairing, snake
from joust.rules.cards import DECK
from joust.rules.groups import pair_knockout, qualifiers
from joust.rules.hands import draw_hand
from joust.rules.passes import OURS, UNHORSING_FIRST, Scoring, score_joust, score_pass
from joust.rules.plans import plan_for
from joust.rules.progress import Result, fixtures
from joust.rules.standings import Standing, swiss_standings
from joust.rules.swiss import Position, pair


def test_an_unknown_format_is_an_error():
    with pytest.raises(ValueError, match="ladder"):
        draw("ladder", 8)


def test_the_first_round_is_the_top_half_against_the_bottom():
    assert [one.sources for one in draw("swiss", 8)] == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert opening_pairing(5) == ((1, 3), (2, 4), (5, BYE))


def every_pairing(seeds):
    if not seeds:
        yield ()
    for other in seeds[1:]:
        for rest in every_pairing([one for one in seeds[1:] if one != other]):
            yield ((seeds[0], other), *rest)


def faults_of(pairing, position):
    """T9's aims, in their order."""
    score, met = dict(position.table), {frozenset(one) for one in chain(*position.earlier)}
    resting = [max(one) for one in pairing if BYE in one]
    return (
        sum(frozenset(one) in met for one in pairing),
        [-list(score).index(seed) for seed in resting],
        sum((score[a] - score[b]) ** 2 for a, b in pairing if BYE not in (a, b)),
    )


@pytest.mark.parametrize("knights", range(4, 11))
def test_a_pairing_is_as_good_as_any_that_brute_force_finds(knights):
    for seed in range(12):
        chance, earlier, results, gone = Random(seed), (opening_pairing(knights),), {}, set()
        # Past the usual limit, so that some repeats cannot be avoided.
        for _ in range(knights):
            matches = draw("swiss", knights, pairings=earlier)
            for match in matches:
                results.setdefault(match.key, Result(chance.choice([0, 1, None])))
            gone |= {chance.randint(1, 4 * knights)}
            table = swiss_standings(knights, fixtures(matches, results), results, gone)
            staying = tuple((one.seed, one.points) for one in table if one.seed not in gone)
            if len(staying) < 2:
                break
            pairing = pair(position := Position(staying, earlier))
            seeds = [one for one, _ in staying] + [BYE] * (len(staying) % 2)
            assert sorted(chain(*pairing)) == sorted(seeds)
            best = min(faults_of(one, position) for one in every_pairing(seeds))
            assert faults_of(pairing, position) == best
            earlier += (pairing,)


def test_swiss_ties_go_by_opponents_then_difference_then_seed():
    matches = draw("swiss", 5, pairings=(opening_pairing(5), ((1, 5), (2, 3), (4, BYE))))
    results = {"S1-1": Result(0, (3, 0)), "S1-2": Result(0, (1, 0))}
    results |= {"S2-1": Result(0, (2, 0)), "S2-2": Result(1, (0, 1))}
    table = swiss_standings(5, fixtures(matches, results), results)
    assert [(one.seed, one.points, one.opposition, one.decided_by) for one in table] == [
        (1, 4, 4, ""),
        (3, 2, 6, "opponents' points"),
        (2, 2, 4, "opponents' points, then point difference"),
        (5, 2, 4, "opponents' points, then point difference"),
        (4, 2, 2, "opponents' points"),
    ]


def test_groups_are_dealt_in_a_snake_and_ride_their_rounds_together():
    assert snake(10, 3) == {"Group A": [1, 6, 7], "Group B": [2, 5, 8], "Group C": [3, 4, 9, 10]}
    rounds = [one.round for one in draw("groups", 10, groups=3)]
    assert (len(rounds), rounds) == (12, sorted(rounds))
    assert max(len(one.key) for one in draw("groups", 128, groups=4)) <= 10


def test_qualifiers_go_by_place_then_points_a_joust_then_seed():
    tables = {
        "A": [Standing(1, wins=2), Standing(4, wins=1), Standing(5)],
        "B": [Standing(3, wins=3), Standing(2, wins=2), Standing(6, wins=1), Standing(7)],
    }
    assert qualifiers(tables, 2, ()) == [1, 3, 2, 4]
    assert qualifiers(tables, 2, {1}) == [3, 4, 2, 5]


@pytest.mark.parametrize(("groups", "advance"), list(product([2, 3, 5, 7, 16], [1, 2, 3, 4])))
def test_two_of_a_group_meet_first_only_where_they_must(groups, advance):
    for chance in map(Random, range(20)):
        dealt = snake(groups * 4, groups)
        tables = {
            name: [Standing(one, wins=chance.randrange(4)) for one in seeds]
            for name, seeds in dealt.items()
        }
        gone = set(chance.sample(range(1, groups * 4 + 1), chance.randrange(groups * 2)))
        pairing, seeded = pair_knockout(tables, advance, gone), qualifiers(tables, advance, gone)
        assert sorted(filter(None, chain(*pairing))) == sorted(seeded)
        byes = [a for a, b in pairing if b == BYE]
        assert set(byes) == set(seeded[: len(byes)])
        group = {seed: name for name, seeds in dealt.items() for seed in seeds}
        ridden = [(group[a], group[b]) for a, b in pairing if b != BYE]
        forced = max(0, max(Counter(chain(*ridden)).values(), default=0) - len(ridden))
        assert sum(a == b for a, b in ridden) == forced


@pytest.mark.parametrize(
    ("terms", "sentence"),
    [
        (("swiss", 3), "“Swiss” needs at least 4 knights."),
        (("swiss", 7, False, 5), "With 7 knights, the rounds must number from 1 to 4, and not 5."),
        (("groups", 8, False, None, 3), "With 8 knights, the groups must number 2, and not 3."),
        (("groups", 128, False, None, 3), "the groups must number from 4 to 16, and not 3."),
        (("groups", 7, False, None, 2, 4), "those who go on must number from 1 to 3, and not 4."),
    ],
)
def test_what_is_impossible_is_told_with_what_is_possible(terms, sentence):
    assert str(plan_for(*terms).bar).endswith(sentence)


def test_the_usual_numbers_are_always_possible():
    assert [size for size in range(4, 129) if plan_for("swiss", size).bar] == []
    assert [size for size in range(6, 129) if plan_for("groups", size).bar] == []
    assert [plan_for("swiss", size).rounds for size in (4, 5, 8, 9, 128)] == [2, 3, 3, 4, 7]


def test_a_scoring_changes_the_points_and_may_end_the_joust():
    passes = [("AH", "2C"), ("9C", "KH"), ("AD", "AS")]
    assert score_joust(passes, knockout=False, scoring=UNHORSING_FIRST).points == (4, 5)
    sudden = Scoring(unhorse=0, unhorsing_ends=True)
    assert score_joust(passes[:2], knockout=True, scoring=sudden) == ((3, 0), {1}, True)
    assert sudden.winner([score_pass(*cards) for cards in passes[:2]]) == 1


def test_the_runs_give_our_own_odds_exactly():
    runs = json.loads(odds.RUNS_PATH.read_text(encoding="utf-8"))
    for first, second in odds.pairings():
        assert odds.tally_of(runs[f"{first} v {second}"], OURS) == odds.tally(first, second)


@pytest.mark.parametrize("ranks", [("experienced", "normal"), ("non_fighter", "inexperienced")])
def test_house_odds_agree_with_a_fresh_simulation(ranks):
    """With 100,000 jousts, half a point is three standard errors."""
    chance, runs = Random(7), Counter()
    outcomes = {cards: score_pass(*cards) for cards in product(DECK, repeat=2)}
    for _ in range(100_000):
        deck = iter(chance.sample(DECK, 12))
        hands = (draw_hand("rank", rank, deck).cards for rank in ranks)
        runs[tuple(map(outcomes.get, zip(*hands, strict=True)))] += 1
    for scoring in (UNHORSING_FIRST, Scoring(9, 0, 0), Scoring(1, 2, 9, unhorsing_ends=True)):
        winners = Counter()
        for run, count in runs.items():
            winners[scoring.winner(run)] += count / 100_000
        priced = odds.chances("rank", ranks, knockout=True, scoring=scoring)[0]
        assert priced == pytest.approx(winners[0] + winners[None] / 2, abs=0.005)
        assert priced != odds.chances("rank", ranks, knockout=True)[0]
