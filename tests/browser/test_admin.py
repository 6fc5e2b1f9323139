import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE


def add(gm, name):
    gm.page.goto("/gm/")
    gm.page.locator(f"#content-main tr.model-{name} .addlink").click()


def save(gm):
    gm.page.locator("input[name=_continue]").click()
    gm.sees("was added successfully", ".messagelist")
    return gm.page.get_by_role("link", name="View on site").get_attribute("href")


def test_a_new_gm_sets_up_and_runs_an_evening_in_the_admin_while_a_player_follows(site, open_tab):
    campaign, maud, odo = site.campaign("maud", "odo")
    gm = open_tab(maud, campaign)
    gm.click("Admin")
    gm.sees("Your campaigns")
    add(gm, "gamesession")
    gm.page.fill("[name=title]", "The Ford")
    player = open_tab(odo, save(gm), **PHONE)
    player.is_live()
    expect(player.page.locator("#waiting")).to_be_hidden()
    gm.click("Move to: Pre-game", ".row-actions")
    expect(player.page.locator(".answer")).to_have_count(5)
    expect(player.page).to_have_title(re.compile(r"^\(1\) Session 1: The Ford"))
    expect(player.page.locator("#waiting")).to_have_text("1 waiting on you")

    for name in ("Sir Guy", "Dame Alix"):
        add(gm, "knight")
        gm.page.fill("[name=name]", name)
        save(gm)
    add(gm, "tournament")
    gm.page.fill("[name=name]", "Whitsun")
    for number, name in enumerate(["Sir Guy", "Dame Alix"]):
        gm.click("Add another Entrant")
        gm.page.locator(f"#entrants-{number} .select2-selection").click()
        gm.page.get_by_role("option", name=name).click()
    player.page.goto(save(gm))
    player.is_live()
    gm.click("Fill the field", ".row-actions")
    gm.page.fill("[name=size]", "4")
    gm.page.keyboard.press("Enter")
    player.sees("4 knights · taking entries")
    gm.sees("done for", ".messagelist")
    # The question came in answer to a form, which Back must not ask to send again.
    assert gm.page.go_back().request.method == "GET"
    gm.click("Start", ".row-actions")
    player.sees("under way")
    gm.click("Ride all that need no player", ".row-actions")
    player.sees("Champion", "#champion")
    player.assert_equals_a_fresh_load()
