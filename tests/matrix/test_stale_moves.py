"""A host's form that was left open while the game moved on."""

import pytest

from matrix.services import games, hosting, vetoes
from tests.matrix.moves import act, correct, now, rewrite, story, veto
from tests.pages import client_for, refused, soup, typed, words

EITHER_WAY = pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "sheet"])


def seen_of(response):
    return soup(response).select_one("#subject [name=seen]")["value"]


def boxes(response):
    found = soup(response).select("#subject [name=also]")
    return {int(box["value"]): box.has_attr("checked") for box in found}


@EITHER_WAY
def test_a_veto_waits_until_a_new_rewrite_has_been_shown(cast, game, headers):
    first = act(game, cast.odo, "Rude.")
    second = rewrite(first, cast.aude, "Rude again.")
    client, path = client_for(cast.host), f"/actions/{first.pk}/veto/"
    sent = {"reason": "Not here.", "also": [second.pk], "seen": seen_of(client.get(path))}
    third = rewrite(second, cast.odo, "Rude <b>thrice</b>.")
    held = client.post(path, sent, headers=headers)
    assert (held.status_code, boxes(held)) == (409, {second.pk: True, third.pk: False})
    assert words(held, "label:has(.pill)") == "new #3: Rude <b>thrice</b>. · About Perrette"
    assert headers or typed(held, "reason") == "Not here."
    assert not game.actions.filter(vetoed=True).exists()
    client.post(path, sent | {"also": [second.pk, third.pk], "seen": seen_of(held)})
    assert story(game) == []


@pytest.mark.parametrize("target", [0, 1])
def test_a_veto_waits_for_a_correction_of_any_version_but_not_for_another_scene(cast, game, target):
    first = act(game, cast.odo)
    versions = [first, rewrite(first, cast.aude)]
    seen = now(game).version
    correct(versions[1], cast.aude, "Rude.")
    with refused("new words in #2"):
        veto(versions[target], cast.host, seen=seen)
    seen = now(game).version
    act(game, cast.odo)
    assert veto(versions[target], cast.host, seen=seen).vetoed


def test_a_ticked_version_that_someone_else_has_vetoed_holds_up_nothing(cast, game):
    first = act(game, cast.odo)
    second = rewrite(first, cast.aude)
    sent = {"reason": "No.", "also": second.pk, "seen": now(game).version}
    veto(second, cast.gm)
    client, path = client_for(cast.host), f"/actions/{first.pk}/veto/"
    assert "other versions" not in words(client.get(path))
    assert client.post(path, sent).status_code == 302


@EITHER_WAY
def test_letting_it_stand_waits_until_a_new_request_has_been_shown(cast, game, headers):
    action = act(game, cast.odo)
    vetoes.ask_for_veto(action, actor=cast.aude, note="Mild.")
    client, path = client_for(cast.host), f"/actions/{action.pk}/let-stand/"
    seen = seen_of(client.get(path))
    vetoes.ask_for_veto(action, actor=cast.gm, note="Grave.")
    held = client.post(path, {"seen": seen}, headers=headers)
    assert held.status_code == 409
    assert words(held, ".notice:has(.pill)") == "new A player asks for a veto: Grave."
    assert game.veto_requests.filter(answered=False).count() == 2
    client.post(path, {"seen": seen_of(held)})
    assert not game.veto_requests.filter(answered=False).exists()


def test_nobody_lets_stand_or_corrects_words_that_they_have_not_seen(cast, game):
    action = act(game, cast.odo)
    vetoes.ask_for_veto(action, actor=cast.aude, note="Mild.")
    seen = now(game).version
    correct(action, cast.odo, "From another tab.")
    with refused("changed since"):
        vetoes.decline_veto(action, actor=cast.host, seen=seen)
    client, path = client_for(cast.odo), f"/actions/{action.pk}/correct/"
    held = client.post(path, {"text": "Mine.", "seen": seen})
    assert (held.status_code, words(held, ".quoted .prose")) == (409, "From another tab.")
    client.post(path, {"text": "Mine.", "seen": seen_of(held)})
    assert story(game) == ["Mine."]


@pytest.mark.parametrize("move", ["waive", "close"])
def test_a_waiver_or_the_end_waits_until_a_new_addition_has_been_shown(cast, game, move):
    act(game, cast.odo, "Known.")
    client, path = client_for(cast.host), f"/games/{game.pk}/{move}/"
    seen = seen_of(client.get(path))
    act(game, cast.aude, "Unknown.")
    held = client.post(path, {"seen": seen}, headers={"HX-Request": "true"})
    assert (held.status_code, words(held, ".quoted .prose")) == (409, "Unknown.")
    assert client.post(path, {"seen": seen_of(held)}).status_code == 302


def test_an_epilogue_is_not_replaced_unseen(cast, game):
    games.close_game(game, actor=cast.host, epilogue="The end.")
    client, path = client_for(cast.host), f"/games/{game.pk}/epilogue/"
    sent = {"epilogue": "Mine.", "base": typed(client.get(path), "base")}
    games.correct_epilogue(game, actor=cast.gm, epilogue="Hers.")
    held = client.post(path, sent)
    assert (held.status_code, typed(held, "epilogue")) == (409, "Mine.")
    assert "Hers." in words(held, "[data-refusal]")
    client.post(path, sent | {"base": typed(held, "base")})
    assert now(game).epilogue == "Mine."


def test_a_script_that_sends_no_version_is_never_held_back(cast, game):
    first = act(game, cast.odo)
    vetoes.ask_for_veto(rewrite(first, cast.aude), actor=cast.odo, note="No.")
    client, second = client_for(cast.host), now(game).latest_addition
    paths = [f"/actions/{first.pk}/veto/", f"/actions/{second.pk}/let-stand/"]
    assert [client.post(path, {"reason": "No."}).status_code for path in paths] == [302, 302]
    assert hosting.waive_wait(game, actor=cast.host).addressee == cast.aude
