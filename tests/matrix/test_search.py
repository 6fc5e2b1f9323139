from matrix.rules.world import Element
from matrix.services.games import close_game
from matrix.services.hosting import pose_problem
from matrix.services.remarks import add_remark, remove_remark
from tests.campaigns.test_search import found, search
from tests.factories import GameFactory
from tests.matrix.moves import act, veto
from tests.pages import client_for, soup, words

GRIFFIN = (Element("Griffin", "character", "Eats 2*eels*."),)


def test_it_finds_the_cast_and_the_actions_about_them(cast, game):
    act(game, cast.odo, "She bars the door.", focus="Perrette")
    page = search(cast.spectator, "perrette")
    assert words(page, "h2").startswith("Cast, locations and things ")
    assert soup(page).select_one(".hits .name").text == "Perrette"
    assert found(cast.spectator, "perrette door", **{"in": "actions"}) == ["She bars the door."]


def test_a_veto_hides_the_text_and_what_it_brought_in(cast, game):
    action = act(game, cast.odo, "It lands.", focus="Griffin", introduces=GRIFFIN)
    assert found(cast.aude, "griffin") == ["Eats 2*eels*.", "It lands."]
    veto(action, cast.host)
    readers = (cast.gm, cast.host, cast.odo, cast.aude, cast.spectator)
    assert [found(one, "griffin") for one in readers] == [["It lands."]] * 3 + [[]] * 2
    assert words(search(cast.gm, "lands"), ".hits .pill") == "Vetoed"
    assert found(cast.aude, '"at this table"') == ["Not at this table."]


def test_it_finds_backstories_problems_and_epilogues_where_they_are_shown(cast, game):
    game.backstory = "# Eels of old"
    game.save()
    pose_problem(game, actor=cast.host, text="Whose eels?")
    close_game(game, actor=cast.host, epilogue="No more eels.")
    assert found(cast.spectator, "eels") == ["Eels of old", "No more eels.", "Whose eels?"]
    assert found(cast.spectator, "who stopped", **{"in": "names"}) == [game.problem]
    for hit in soup(search(cast.spectator, "eels")).select(".hits li"):
        assert hit.select_one(".prose").text in client_for(cast.spectator).get(hit.a["href"]).text


def test_a_draft_is_found_by_its_host_and_the_gms(cast):
    draft = GameFactory(campaign=cast.campaign, host=cast.host, draft=True)
    draft.backstory, draft.cast = "Eels.", "Eels: Sly."
    draft.save()
    readers = (cast.gm, cast.host, cast.odo)
    assert [found(one, "eels") for one in readers] == [["Eels.", "Eels: Sly."]] * 2 + [[]]


def test_remarks_are_offered_after_the_story_unless_they_were_removed(cast, game):
    add_remark(game, actor=cast.odo, text="Eels, again?")
    remove_remark(add_remark(game, actor=cast.odo, text="Eels, rudely."), actor=cast.host)
    assert found(cast.gm, "eels") == ["Eels, again?"]
    act(game, cast.odo, "Eels swim.")
    assert found(cast.gm, "eels") == ["Eels swim."]
    offer = soup(search(cast.gm, "eels")).find("a", string="Remarks too: 1")
    assert offer["href"] == "?q=eels&in=remarks"
    assert found(cast.gm, "eels", **{"in": "remarks"}) == ["Eels, again?"]
