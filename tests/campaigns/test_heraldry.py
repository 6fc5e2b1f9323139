from campaigns.heraldry import Arms, arms_for
from tests.pages import refused


def test_a_name_always_gives_the_same_arms():
    assert arms_for("Sir Guy") == arms_for(" sir  guy") != arms_for("Sir Gui")


def test_made_arms_never_put_colour_on_colour():
    metals = {"or", "argent"}
    for number in range(500):
        arms = arms_for(f"knight {number}")
        assert (arms.field in metals) != (arms.tincture in metals)
        assert Arms.from_code(arms.code) == arms


def test_a_whole_field_can_be_told_apart():
    taken = set()
    for _ in range(128):
        taken.add(arms_for("Sir Guy", taken).code)
    assert len({Arms.from_code(code).svg() for code in taken}) == 128


def test_chosen_arms_must_keep_the_rule_of_tincture():
    with refused("colour on colour"):
        Arms("gules", "fess", "azure").check()
