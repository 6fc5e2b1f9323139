"""A short run of the main jobs in Firefox and in WebKit. The other tests here use Chromium."""

import pytest
from selenium.webdriver import Keys

from tests.browser.engines import Firefox, WebKit
from tests.factories import PASSWORD
from tests.joust.halls import open_hall


@pytest.fixture(params=[Firefox, WebKit])
def engine(request, site, tmp_path):
    with request.param(site, tmp_path) as window:
        window.start()
        yield window


def join(window, campaign):
    name = f"gilles-{type(window).__name__}"
    window.visit(campaign)
    window.press("Sign up and join")
    window.type("[name=username]", name)
    window.type("[name=email]", f"{name}@example.org")
    window.type("[name=password1]", PASSWORD)
    window.type("[name=password2]", PASSWORD + Keys.ENTER)
    window.find("form[action*='/join/'] button.primary").send_keys(Keys.ENTER)
    window.find("h2", "Stories")


def write_and_roll(window, campaign, gm):
    game = gm.start_game(campaign)
    window.visit(game)
    window.type("[name=focus]", "Anselm")
    window.type("#action_text", "Anselm prays.")
    window.driver.refresh()
    window.holds("#action_text", "Anselm prays.")
    window.visit("/rules/matrix/")
    window.back()
    # This comes by a new socket, and so after whatever the browser does to the fields.
    gm.move(f"{game}remarks/", text="Welcome back.")
    window.find("#thread", "Welcome back.")
    window.holds("#action_text", "Anselm prays.")
    window.press("Post", ".action-form")
    window.find("#thread", "Anselm prays.")
    window.holds("#action_text", "")

    gm.act(game, "She walks.")
    window.find("#thread", "She walks.")
    window.press("Roll against it")
    window.press("Roll 2d6", "#sheet")
    window.find(".verdict", "rolled against it")


def argue(window, campaign, gm):
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    window.visit(session)
    window.type(".answer", Keys.ENTER)
    window.type("#sheet [name=text]", "Wolves." + Keys.CONTROL + Keys.ENTER + Keys.NULL)
    window.find(".argument", "Wolves.")
    gm.move(f"/arguments/{gm.json(session)['arguments'][0]['id']}/judge/", target=1)
    window.press("Roll for 1 or more")
    window.find(".argument", "It happens.")


def bet_in_the_stands(window, site):
    gm, path, stands, _ = open_hall(site, 2, 0, "public", way="quick")
    window.visit(stands)
    window.type("[name=nickname]", "Perrette" + Keys.ENTER)
    window.press("", "#shields")
    window.find("main", "80 coins")
    joust = f"/jousts/{gm.json(path)['jousts'][0]['id']}/"
    gm.move(f"{joust}deal/", by_hand=1)
    gm.move(f"{joust}call/")
    window.find(".arena", "pass 1")


def test_a_newcomer_joins_plays_each_game_and_keeps_a_draft_through_back(site, engine):
    campaign, gm = site.campaign("gm", visibility="open")
    join(engine, campaign)
    write_and_roll(engine, campaign, gm)
    argue(engine, campaign, gm)
    bet_in_the_stands(engine, site)
    assert engine.run("return sessionStorage.fault") is None
