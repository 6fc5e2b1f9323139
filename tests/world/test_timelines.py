"""W3 to W5."""

import pytest

from advancement.services import chronicle, deciding
from advancement.services.chronicle import Writing
from campaigns.models import Appearance
from campaigns.services import appearances, characters, world
from joust.services import knights, riding
from matrix.rules.world import Move
from matrix.services.offering import set_apart
from matrix.services.renaming import rename_element
from tests.advancement.moves import Evening
from tests.factories import CharacterFactory, KnightFactory
from tests.joust.moves import friendly, ride
from tests.matrix.moves import act, confirm, correct, deny, rewrite, veto
from tests.pages import client_for, words
from tests.world.moves import add, happened


@pytest.fixture
def guy(cast):
    return add(cast, "Guy", aliases="the Count of Ponthieu")


def test_a_page_gathers_all_three_games_with_who_proposed_each_and_the_die(cast, game, guy):
    confirm(act(game, cast.odo, "Guy burns the letter."), cast.aude)
    evening = Evening(cast)
    evening.succeed(cast.odo, text="The count of Ponthieu pays.")
    evening.fail(cast.aude, text="Guy is dead.")
    chronicle.add_entry(cast.campaign, actor=cast.gm, writing=Writing("Guy was born."))
    knight = KnightFactory(campaign=cast.campaign, name="The Black Knight", character=guy)
    joust = ride(cast, friendly(cast, knight))
    friendly(cast, knight)

    reader = client_for(cast.spectator)
    page = words(reader.get(guy.get_absolute_url()), "#happened")
    assert "Told by odo · confirmed with a 7" in page
    assert "Argued by odo · rolled 11 against 11" in page
    listed = reader.get(f"/characters/{guy.pk}.json").json()["appearances"]
    assert [one["kind"] for one in listed] == ["joust", "chronicle", "argument", "story"]
    assert listed[0]["url"] == joust.get_absolute_url()
    assert listed[0]["text"].startswith("The Black Knight beat")
    only = words(reader.get(guy.get_absolute_url(), {"only": "story"}), "#happened li")
    assert "burns the letter" in only
    assert "pays" not in only


def test_it_follows_corrections_rewrites_denials_and_vetoes(cast, game, guy):
    first = act(game, cast.odo, "Nobody comes.")
    correct(first, cast.odo, "Guy comes.")
    act(game, cast.aude, "Guy waits.")
    second = rewrite(first, cast.odo, "Guy gallops.")
    assert happened(guy) == ["Guy waits.", "Guy gallops."]
    deny(second, cast.aude)
    assert happened(guy) == ["Guy waits.", "Guy comes."]
    veto(first, cast.host)
    assert happened(guy) == ["Guy waits."]


def test_it_follows_strikes_corrected_dice_edits_and_annulments(cast, guy):
    evening = Evening(cast)
    struck = evening.succeed(cast.odo, text="Guy flies.")
    mistyped = evening.at_table(guy, text="He swims.", real_die=20)
    written = chronicle.add_entry(cast.campaign, actor=cast.gm, writing=Writing("Guy walks."))
    joust = ride(cast, friendly(cast, KnightFactory(campaign=cast.campaign, name="Sir Guy")))
    assert len(happened(guy)) == 4
    evening.strike(struck)
    deciding.correct_die(mistyped, actor=cast.gm, real_die=1)
    chronicle.update_entry(written, actor=cast.gm, writing=Writing("Nobody walks."))
    riding.annul_joust(joust, actor=cast.gm, reason="A misdeal.")
    assert happened(guy) == []


def test_a_focus_a_move_a_contact_and_a_knight_are_links(cast, game):
    act(game, cast.odo, "She goes.", moves=(Move("Anselm", "The Abbey"),))
    aymer = CharacterFactory(campaign=cast.campaign, name="Aymer", owner=cast.odo)
    bond = Evening(cast, "post_game").succeed(
        cast.odo, "bond", "They drink.", character_id=aymer.pk, contact="Cook"
    )
    knight = KnightFactory(campaign=cast.campaign)
    ride(cast, friendly(cast, knight))
    for entry in (add(cast, "perrette"), add(cast, "Anselm"), add(cast, "The Abbey", kind="place")):
        assert happened(entry) == ["She goes."]
    wat = add(cast, "Wat")
    characters.tie_contact(bond.contact, actor=cast.odo, person=wat)
    assert happened(wat) == ["They drink."]
    knights.update_knight(
        knight, actor=cast.gm, particulars=knights.Particulars(knight.name, "normal", wat)
    )
    assert len(happened(wat)) == 2


def test_names_that_come_and_go_find_the_past(cast, game, guy):
    act(game, cast.odo, "Guy the Younger sings.")
    act(game, cast.aude, "The Fox listens.")
    younger = add(cast, "Guy the Younger")
    assert (happened(guy), happened(younger)) == ([], ["Guy the Younger sings."])
    world.update_entry(guy, actor=cast.gm, aliases="The Fox")
    assert happened(guy) == ["The Fox listens."]
    characters.delete_character(younger, actor=cast.gm)
    world.update_entry(guy, actor=cast.gm, aliases="")
    assert happened(guy) == ["Guy the Younger sings."]
    rename_element(game, actor=cast.host, element="Perrette", name="Guy")
    assert len(happened(guy)) == 2


def test_a_false_match_stays_struck_until_it_is_put_back(cast, game, guy):
    act(game, cast.odo, "A guy rope snaps.")
    match = appearances.strike_appearance(guy.appearances.get(), actor=cast.gm)
    appearances.rematch(cast.campaign.pk)
    assert happened(guy) == []
    for user, is_shown in [(cast.gm, True), (cast.odo, False)]:
        page = client_for(user).get(guy.get_absolute_url(), {"only": "struck"})
        assert ("rope snaps" in words(page)) == is_shown
    appearances.strike_appearance(match, actor=cast.gm, struck=False)
    assert happened(guy) == ["A guy rope snaps."]


def test_a_story_that_stands_apart_adds_nothing(cast, game, guy):
    act(game, cast.odo, "Guy dreams.")
    set_apart(game, actor=cast.host, stands_apart=True)
    act(game, cast.aude, "Guy wakes.")
    add(cast, "Perrette")
    assert not Appearance.objects.exists()
    set_apart(game, actor=cast.host, stands_apart=False)
    assert happened(guy) == ["Guy wakes.", "Guy dreams."]


def test_a_name_in_very_many_posts_finds_the_newest_at_once_and_the_rest_by_the_clock(
    cast, game, monkeypatch
):
    monkeypatch.setattr(appearances, "ROWS_A_BATCH", 1)
    monkeypatch.setattr(appearances, "BATCHES_IN_A_MOVE", 1)
    first, *_ = [act(game, one, f"Wat meets {one}.") for one in (cast.odo, cast.aude, cast.host)]
    wat = add(cast, "Wat")
    assert happened(wat) == ["Wat meets hugh."]
    veto(first, cast.host)
    for _ in range(2):
        assert "still looking" in words(client_for(cast.gm).get(wat.get_absolute_url()))
        appearances.work_off_backlog()
    assert happened(wat) == ["Wat meets hugh.", "Wat meets aude."]
    assert not cast.campaign.backlog.exists()
