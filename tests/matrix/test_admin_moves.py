"""The admin makes the same moves as the site, and holds back the same stale ones."""

from matrix.models import Remark
from matrix.services import remarks, vetoes
from tests.campaigns.admin import form_of, page_of, run
from tests.matrix.moves import act, now, rewrite, story
from tests.pages import client_for, soup, typed, words


def pressed(client, row, action):
    """What that button on the row's page sends."""
    return page_of(row), form_of(client.get(page_of(row))) | {"action": action}


def hidden_in(page):
    return {one["name"]: one["value"] for one in soup(page).select(".answers [type=hidden]")}


def test_a_stale_veto_shows_the_new_version_and_can_take_it_too(cast, game):
    first, client = act(game, cast.odo, "Rude."), client_for(cast.gm)
    asked = client.post(*pressed(client, first, "veto"))
    second = rewrite(first, cast.aude, "Rude again.")
    held = client.post("/gm/matrix/action/", hidden_in(asked) | {"reason": "No."})
    assert (held.status_code, typed(held, "reason")) == (409, "No.")
    assert words(held, "label:has([name=also])") == "new #2: Rude again. · About Perrette"
    client.post("/gm/matrix/action/", hidden_in(held) | {"reason": "No.", "also": second.pk})
    assert (story(game), game.actions.filter(vetoed=True).count()) == ([], 2)


def test_a_veto_of_several_rows_offers_each_the_other_versions_of_its_own_scene(cast, game):
    olds = [act(game, cast.odo, "One."), act(game, cast.aude, "Two.")]
    news = [rewrite(olds[0], cast.host, "One more."), rewrite(olds[1], cast.odo, "Two more.")]
    client, chosen = client_for(cast.gm), {"_selected_action": [one.pk for one in news]}
    page = client.post("/gm/matrix/action/", chosen | {"action": "veto"})
    ticks = {box["name"]: box["value"] for box in soup(page).select(".answers [type=checkbox]")}
    assert ticks == {f"{new.pk}-also": str(old.pk) for old, new in zip(olds, news, strict=True)}
    shown = {"_shown": [one["value"] for one in soup(page).select("[name=_shown]")]}
    sent = hidden_in(page) | chosen | shown | ticks
    refused = client.post("/gm/matrix/action/", sent | {"reason": "x" * 501})
    assert {box["name"] for box in soup(refused).select(".answers [checked]")} == set(ticks)
    client.post("/gm/matrix/action/", sent | {"reason": "No."})
    assert (story(game), game.actions.filter(vetoed=True).count()) == ([], 4)


def test_a_problem_is_solved_and_a_remark_removed(cast, game):
    act(game, cast.odo, "No remark.")
    remarks.add_remark(game, actor=cast.odo, text="MARKER")
    client = client_for(cast.gm)
    assert words(client.get("/gm/matrix/remark/"), "#result_list tbody th") == "MARKER"
    left = run(cast.gm, Remark.objects.get(text="MARKER"), "remove")
    run(cast.gm, game.problems.get(), "solve", text="The miller did it.")
    thread = client.get(game.get_absolute_url()).text
    assert ("MARKER" in left.text + thread, "The miller did it." in thread) == (False, True)
    assert game.problems.get().solved


def test_letting_it_stand_waits_for_a_request_that_the_page_did_not_show(cast, game):
    action, client = act(game, cast.odo), client_for(cast.gm)
    vetoes.ask_for_veto(action, actor=cast.aude, note="Mild.")
    stale = pressed(client, action, "let_stand")
    vetoes.ask_for_veto(action, actor=cast.host, note="Grave.")
    held = words(client.post(*stale, follow=True), "body")
    assert ("Another request" in held, "Grave." in held) == (True, True)
    client.post(*pressed(client, action, "let_stand"))
    assert not game.veto_requests.filter(answered=False).exists()


def test_a_waiver_or_the_end_waits_for_a_new_addition(cast, game):
    act(game, cast.odo)
    client = client_for(cast.gm)
    asked = [client.post(*pressed(client, game, move)) for move in ("waive", "close")]
    act(game, cast.aude)
    for page in asked:
        held = client.post("/gm/matrix/game/", hidden_in(page))
        assert (held.status_code, "#2 has been added" in words(held, "body")) == (409, True)
        client.post("/gm/matrix/game/", hidden_in(held))
    assert (now(game).wait_waived, now(game).is_closed) == (True, True)
