"""Each game by keyboard alone, with what a screen reader is told; and without JavaScript."""

import re
import time

from playwright.sync_api import expect

from tests.browser.tab import PATIENCE_MS
from tests.peers import eventually
from tests.server.test_jousts import knights_of

FOCUSED = """() => {
  const one = document.activeElement;
  const named = one.matches("a, button, summary") ? one : one.labels?.[0];
  const name = one.ariaLabel ?? named?.querySelector("[aria-label]")?.ariaLabel;
  const { outlineStyle, boxShadow } = getComputedStyle(one);
  const isShown = outlineStyle !== "none" || boxShadow !== "none";
  return [(name ?? named?.textContent ?? "").trim(), isShown];
}"""


def tab_to(tab, name, *keys):
    """Presses Tab until the focus is on the control with this name, where it must show."""
    # A member's own controls come a moment after the push, so it may have to go round again.
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        tab.page.keyboard.press("Tab")
        found, is_shown = tab.page.evaluate(FOCUSED)
        if re.search(name, found):
            assert is_shown, f"The focus on “{found}” cannot be seen."
            # One-tap controls rest for a moment after any move.
            expect(tab.page.locator(":focus[aria-disabled]")).to_have_count(0)
            for key in keys:
                tab.page.keyboard.press(key)
            tab.settle()
            return
    raise AssertionError(f"Tab never reaches “{name}”.")


def is_told(tab, words):
    expect(tab.page.locator("#announcer[aria-live=polite]")).to_contain_text(re.compile(words))


def keeps_its_place(tab, removed):
    """A control that a move removes must not send the next Tab back to the top of the page."""
    expect(removed).to_have_count(0)
    tab.page.keyboard.press("Tab")
    assert tab.page.evaluate("!document.activeElement.closest('.skip, body > header')")


def test_a_story_is_added_to_rewritten_and_rolled_against(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    tab = open_tab(odo, game := gm.start_game(campaign))
    tab.is_live()
    gm.act(game, "It rains.")
    is_told(tab, f"{gm.name} posted number 1.*It rains")

    tab_to(tab, "Rewrite #1", "Enter")
    expect(tab.sheet.locator("[name=text]")).to_be_focused()
    tab.page.keyboard.type("At last. ")
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.locator("#thread ins")).to_contain_text("At last.")
    keeps_its_place(tab, tab.sheet.locator("[name=text]"))

    gm.act(game, "It stops.")
    tab.sees("Roll against it")
    tab_to(tab, "Roll against it", "Enter")
    tab.sees("58%", "#sheet")
    tab_to(tab, "^Roll", "Enter")
    is_told(tab, r"rolled \d+: number 3 is (confirmed|denied)")

    tab_to(tab, "^Focus", "a")
    tab_to(tab, "happens|ction")
    tab.page.keyboard.type("Anselm wrings out his hood.")
    tab_to(tab, "^Post$", "Enter")
    is_told(tab, "posted number 4")


def test_an_argument_is_made_judged_and_rolled(site, open_tab):
    campaign, *people = site.campaign("gm", "odo")
    session = people[0].move(f"{campaign}sessions/new/")
    gm, odo = (open_tab(person, session) for person in people)
    tab_to(gm, "Open pre-game", "Enter")
    odo.sees("Say what happens")
    tab_to(odo, "Say what happens", "Enter")
    expect(odo.sheet.locator("[name=text]")).to_be_focused()
    odo.page.keyboard.type("Wolves are about.")
    odo.page.keyboard.press("Control+Enter")
    is_told(gm, "Wolves are about")
    gm.sees("Very likely")
    tab_to(gm, "Very likely", "Enter")
    is_told(odo, "4 or more")
    odo.sees("Roll for 4 or more")
    tab_to(odo, "Roll for 4 or more", "Enter")
    is_told(gm, "It happens|Not this time")
    keeps_its_place(odo, odo.control("Roll for 4 or more"))


def test_a_joust_is_ridden(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    knights_of(gm, campaign, "The Black Boar")
    tab = open_tab(odo, f"{campaign}jousts/")
    tab_to(tab, "Challenge", "Enter")
    tab.is_live()
    tab_to(tab, "Close the bets and ride", "Enter")
    for left, heard in [(3, "Pass 1"), (2, "Pass 3")]:
        expect(tab.page.locator("#hand button:enabled")).to_have_count(left)
        expect(tab.page.locator("#hand button").first).to_be_enabled()
        tab_to(tab, "of (hearts|diamonds|spades|clubs)", "Enter")
        is_told(tab, heard)
    tab.sees("The whole deal")
    keeps_its_place(tab, tab.page.locator("#hand button"))


def test_an_argument_works_without_javascript(site, open_tab):
    campaign, *people = site.campaign("gm", "odo")
    session = people[0].move(f"{campaign}sessions/new/")
    gm, odo = (open_tab(person, session, java_script_enabled=False) for person in people)
    gm.click("Open pre-game")
    odo.page.reload()
    odo.click("Say what happens")
    odo.page.fill("[name=text]", "Wolves are about.")
    odo.page.click("main button.primary")
    gm.page.reload()
    gm.click("Almost certain")
    odo.page.reload()
    odo.click("Roll for 2 or more")
    odo.sees(re.compile("It happens|Not this time"))


def test_a_joust_and_a_bet_work_without_javascript(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    knights_of(gm, campaign, "The Black Boar")
    tab = open_tab(odo, f"{campaign}jousts/", java_script_enabled=False)
    tab.click("Challenge")
    tab.page.locator("#backing button").first.click()
    tab.sees("Purse: 80 coins")
    tab.click("Another stake")
    tab.page.get_by_role("radio").first.check()
    tab.page.fill("[name=stake]", "25")
    tab.page.click("main button.primary")
    tab.sees("Purse: 55 coins")
    tab.click("Close the bets and ride")
    for left in (3, 2):
        expect(tab.page.locator("#hand button")).to_have_count(left)
        tab.page.locator("#hand button").first.click()
    eventually(lambda: gm.json(tab.page.url.split("#")[0])["status"] == "finished")
    tab.page.get_by_role("link", name="Reload for news").click()
    tab.sees("The whole deal")
