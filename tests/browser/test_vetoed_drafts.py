"""M18 reaches a rewrite that was never sent: the vetoed words go, and its writer's own stay."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_drafts import leave_as_the_first_release_did
from tests.peers import eventually

RUDE = "The abbot is a MARKER of the worst kind."
OWN = "Then the bell rings for the abbot."
STORED = "JSON.stringify(localStorage)"
FIELDS = "[...document.querySelectorAll('input, textarea')].map((one) => one.value).join()"


@pytest.fixture(scope="module")
def people(site):
    return site.campaign("gm", "odo", "aude")


@pytest.fixture
def rewriting(people, open_tab):
    """Odo has added to aude's action in the sheet, and has not sent it."""
    campaign, gm, odo, aude = people
    game = gm.start_game(campaign)
    first = gm.act(game, "The abbot dines.")
    aude.move(f"{first}rewrite/", text=RUDE, new_name="Brother MARKER", new_kind="character")
    action = f"/actions/{gm.json(game)['actions'][-1]['id']}/"
    tab = open_tab(odo, game)
    tab.is_live()
    tab.click("Rewrite")
    tab.sheet.locator("[name=text]").fill(f"{RUDE} {OWN}")
    return tab, game, lambda: gm.move(f"{action}veto/", reason="No.")


def assert_no_trace(tab):
    page = tab.page
    eventually(lambda: "MARKER" not in page.content() + page.evaluate(f"{STORED} + {FIELDS}"))


def test_they_go_from_the_offer_and_from_the_next_rewrite_of_the_scene(rewriting):
    tab, _, veto = rewriting
    tab.page.keyboard.press("Escape")
    tab.sees(RUDE, "#unsent")
    veto()
    expect(tab.page.locator("#unsent blockquote")).to_have_text(f"… {OWN}")
    tab.page.get_by_role("link", name="Rewrite #1").click()
    tab.sees(OWN, "#sheet")
    assert_no_trace(tab)


def test_they_go_from_a_sheet_that_is_open(rewriting):
    tab, _, veto = rewriting
    veto()
    expect(tab.sheet.locator("[name=text]")).to_have_value(f"… {OWN}")
    assert_no_trace(tab)


def test_they_go_from_a_rewrite_that_was_made_a_new_action(rewriting):
    tab, _, veto = rewriting
    tab.page.keyboard.press("Escape")
    tab.click("Make it a new action")
    veto()
    expect(tab.page.locator("#action_text")).to_have_value(f"… {OWN}")
    assert_no_trace(tab)


def test_they_go_when_the_vetoed_post_is_far_up_the_thread_from_old_drafts_too(people, rewriting):
    tab, game, veto = rewriting
    tab.page.goto("/")
    values = [["key", "k"], ["focus", "Perrette"], ["text", f"Long ago. {RUDE}"]]
    leave_as_the_first_release_did(tab, f"revision:{game.split('/')[2]}:1", values, base=RUDE)
    veto()
    for number in range(52):
        people[1].move(f"{game}remarks/", text=f"Remark {number}.")
    tab.page.goto(f"{game}?at=end")
    expect(tab.page.locator("#unsent blockquote")).to_have_text([f"… {OWN}", "Long ago. …"])
    expect(tab.page.locator(".action-post")).to_have_count(0)
    assert_no_trace(tab)


def test_a_writers_own_words_are_told_from_those_that_she_took_over(open_tab):
    cases = {
        RUDE: "",
        "The abbot is a great MARKER!": "… great …",
        f"Rain falls. {RUDE.upper()} {RUDE}": "Rain falls. …",
        "Of the worst kind, sadly, the abbot is.": "…, sadly, …",
        "Perrette opens the gate of a barn.": "Perrette opens the gate of a barn.",
        "Nobody likes *MARKER's* hat.": "Nobody likes *…* hat.",
    }
    kept = open_tab(path="/").page.evaluate(
        """async ([texts, source]) => {
          const { ownWords } = await import("/static/matrix/own_words.js");
          return texts.map((text) => ownWords(text, source, ["Perrette"]));
        }""",
        [list(cases), f"{RUDE} Perrette nods."],
    )
    assert kept == list(cases.values())
