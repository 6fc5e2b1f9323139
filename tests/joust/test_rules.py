"""Passes, hands and odds. None of these tests can reach a database."""

import json
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from django.core.management import call_command

from joust.rules import odds
from joust.rules.cards import DECK, clean_card
from joust.rules.hands import draw_hand
from joust.rules.herald import cry
from joust.rules.names import period_names
from joust.rules.passes import Blow, Outcome, score_joust, score_pass
from tests.pages import refused

# The rulebook's percentages, each to within 0.1.
ODDS = {
    ("quick", "quick"): (43.3, 13.4, 43.3),
    ("non_fighter", "non_fighter"): (38.3, 23.3, 38.3),
    ("non_fighter", "inexperienced"): (30.4, 19.7, 49.9),
    ("non_fighter", "normal"): (10.6, 10.0, 79.4),
    ("non_fighter", "experienced"): (6.9, 7.7, 85.4),
    ("inexperienced", "inexperienced"): (41.25, 17.5, 41.25),
    ("inexperienced", "normal"): (17.0, 10.3, 72.7),
    ("inexperienced", "experienced"): (12.2, 8.0, 79.8),
    ("normal", "normal"): (44.35, 11.3, 44.35),
    ("normal", "experienced"): (37.0, 10.3, 52.7),
    ("experienced", "experienced"): (45.35, 9.3, 45.35),
}


def test_all_2652_pairs_of_cards_score_as_the_rulebook_counts():
    counts = Counter(score_pass(*pair).points for pair in permutations(DECK, 2))
    assert counts == {
        **{(1, 0): 592, (2, 0): 306, (3, 0): 192},
        **{(0, 1): 592, (0, 2): 306, (0, 3): 192},
        **{(3, 3): 12, (0, 0): 460},
    }


@pytest.mark.parametrize(
    ("cards", "blow", "points"),
    [
        ("AC AH", "both_helmets", (3, 3)),
        ("AC KH", "helmet", (3, 0)),
        ("QC JH", "unhorsing", (2, 0)),
        ("KH KD", "unhorsing", (2, 0)),
        ("KD KS", "unhorsing", (2, 0)),
        ("KS KC", "unhorsing", (2, 0)),
        ("JC 5H", "seat_kept", (1, 0)),
        ("JC 6H", "unhorsing", (2, 0)),
        ("JC 10H", "unhorsing", (2, 0)),
        ("5H 2C", "miss", (0, 0)),
        ("6C 4H", "lance", (1, 0)),
        ("10C 2H", "lance", (1, 0)),
        ("6H 5C", "glance", (0, 0)),
        ("9H 9C", "glance", (0, 0)),
    ],
)
def test_j1_to_j8_row_by_row_from_either_side(cards, blow, points):
    first, second = cards.split()
    assert score_pass(first, second) == (blow, points)
    assert score_pass(second, first) == (blow, points[::-1])


def test_j9_j10_all_three_passes_count_and_each_knight_wins_at_most_one_horse():
    passes = [("KH", "7C"), ("KD", "8C"), ("6C", "QH")]
    assert not score_joust(passes[:2], knockout=False).is_over
    assert score_joust(passes, knockout=False) == ((4, 2), {0, 1}, True)


def test_j10_no_blow_but_an_unhorsing_wins_a_horse():
    passes = [("AH", "KC"), ("KD", "2C"), ("9H", "3C")]
    assert score_joust(passes, knockout=False) == ((5, 0), set(), True)


def test_j11_a_level_score_ends_a_friendly_but_not_a_knockout():
    level = [("2C", "3C")] * 3
    assert [score_joust(level, knockout=knockout).is_over for knockout in (False, True)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("way", "rank", "cards", "discards"),
    [
        ("quick", "experienced", "9H 4S KC", ""),
        ("rank", "non_fighter", "4S 4D 2C", "9H KC AS"),
        ("rank", "inexperienced", "9H 4S 4D", "KC"),
        ("rank", "normal", "9H KC 4D", "4S"),
        ("rank", "experienced", "9H KC AS", "4S 4D"),
    ],
)
def test_j12_each_ranks_deal(way, rank, cards, discards):
    deck = iter(["9H", "4S", "KC", "4D", "AS", "2C", "7H"])
    assert draw_hand(way, rank, deck) == (cards.split(), discards.split())


def test_a_typed_card_is_read_kindly():
    assert [clean_card(typed) for typed in (" 10h", "q ♠")] == ["10H", "QS"]
    with refused("as in 10H"):
        clean_card("11H")


@pytest.mark.parametrize("ranks", ODDS)
def test_the_committed_odds_agree_with_the_rulebook(ranks):
    """The table's million jousts have a standard error of up to 0.05."""
    tally = odds.tally(*ranks)
    assert [100 * count / sum(tally) for count in tally] == pytest.approx(ODDS[ranks], abs=0.2)
    if ranks[0] != ranks[1]:
        assert odds.tally(*ranks[::-1]) == tally[::-1]


def test_the_command_still_finds_those_odds_from_the_rules(tmp_path):
    call_command("odds", jousts=10_000, output=tmp_path / "odds.json")
    table = json.loads((tmp_path / "odds.json").read_text(encoding="utf-8"))
    for (first, second), shares in ODDS.items():
        assert [count / 100 for count in table[f"{first} v {second}"]] == pytest.approx(
            shares, abs=2
        )


def test_j17_prices():
    even = (Fraction(1, 2), Fraction(1, 2))
    assert odds.chances("rank", ("non_fighter", "non_fighter"), knockout=False) == even
    assert odds.chances("quick", ("non_fighter", "experienced"), knockout=True) == even
    ranks = ("normal", "experienced")
    assert odds.chances("rank", ranks, knockout=True)[0] == pytest.approx(
        0.370 + 0.103 / 2, abs=0.002
    )
    assert odds.chances("rank", ranks, knockout=False)[0] == pytest.approx(37 / 89.7, abs=0.002)
    assert (odds.payout(7, Fraction(1, 2)), odds.payout(10, Fraction(3, 5))) == (14, 16)


@pytest.mark.parametrize("blow", Blow)
def test_the_herald_does_not_repeat_himself_within_a_joust_and_names_are_only_text(blow):
    lines = [cry(Outcome(blow, (0, 1)), ("{b}", "Guy"), turn) for turn in range(4)]
    assert len(set(lines)) == 4
    assert cry(Outcome(Blow.LANCE, (0, 1)), ("Odo", "Guy"), 0).startswith("Guy breaks a lance")


def test_period_names_never_repeat():
    names = list(period_names(list))
    assert len(set(names)) == len(names) > 500
