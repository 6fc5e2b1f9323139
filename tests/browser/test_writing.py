"""Whatever happens while someone types, their text survives."""

import pytest
from playwright.sync_api import expect

from tests.factories import PASSWORD


@pytest.fixture(scope="module")
def people(site):
    return site.campaign("gm", "odo", "aude")


@pytest.fixture
def table(people, open_tab):
    """A new game, with odo's composer open and filled in."""
    campaign, gm, odo, aude = people
    game = gm.start_game(campaign)
    tab = open_tab(odo, game)
    tab.is_live()
    tab.page.select_option("[name=focus]", "Anselm")
    tab.page.fill("#action_text", "My *careful* words.")
    return tab, game, gm, aude


def text(tab):
    return expect(tab.page.locator("#action_text"))


def test_text_caret_focus_and_place_are_untouched_by_a_post_and_a_roll(table):
    tab, game, gm, aude = table
    tab.page.fill("#action_text", "word " * 200)
    tab.sees("200/300 words")
    tab.page.evaluate("document.activeElement.setSelectionRange(10, 14)")
    state = """() => { const box = document.activeElement;
      return [box.id, box.value, box.selectionStart, box.selectionEnd]; }"""
    before, top = tab.page.evaluate(state), tab.page.locator("#action_text").bounding_box()["y"]
    action = gm.act(game, "Interrupting.")
    aude.move(f"{action}roll/")
    tab.sees("rolled against it")
    tab.sees("rolled", "#announcer")
    tab.assert_equals_a_fresh_load()
    assert tab.page.evaluate(state) == before
    assert tab.page.locator("#action_text").bounding_box()["y"] == pytest.approx(top, abs=3)


def test_the_preview_shows_what_readers_will_see(table):
    tab, *_ = table
    tab.click("Preview")
    expect(tab.page.locator(".preview em")).to_be_visible()
    expect(tab.page.locator(".preview em")).to_have_text("careful")


def test_a_draft_survives_a_refusal_and_a_reload_until_it_is_posted(table):
    tab, *_ = table
    tab.click("Someone or something new")
    tab.page.fill("[name=new_name]", "Perrette")
    tab.click("Post")
    tab.sees("already in the story", "[role=alert]")
    tab.page.reload()
    text(tab).to_have_value("My *careful* words.")
    expect(tab.page.locator("[name=new_name]")).to_have_value("Perrette")
    tab.page.fill("[name=new_name]", "Wolf")
    tab.click("Post")
    tab.sees("New character: Wolf")
    tab.sees("about Anselm")
    tab.page.reload()
    tab.is_live()
    text(tab).to_have_value("")


def test_a_post_whose_reply_is_lost_is_not_doubled_even_after_a_reload(table):
    tab, game, gm, _ = table
    tab.page.route("**/actions/", lambda route: (route.fetch(), route.abort()), times=1)
    tab.click("Post")
    tab.sees("What you wrote is kept", "[role=alert]")
    tab.page.reload()
    text(tab).to_have_value("My *careful* words.")
    tab.click("Post")
    text(tab).to_have_value("")
    assert len(gm.json(game)["actions"]) == 1


def test_an_action_that_the_page_missed_is_shown_first_and_a_second_tap_posts(table):
    tab, game, gm, _ = table
    tab.page.route_web_socket("**/ws/**", lambda socket: None)
    tab.page.reload()
    gm.act(game, "Unseen.")
    tab.click("Post")
    tab.sees("arrived while you were writing", "[role=alert]")
    tab.sees("Unseen.", "#thread")
    text(tab).to_have_value("My *careful* words.")
    tab.click("Post")
    tab.sees("My careful words.", "#thread")


def test_a_roll_on_text_that_was_corrected_meanwhile_shows_the_new_text_first(table):
    tab, game, gm, _ = table
    action = gm.act(game, "First wording.")
    tab.click("Roll against it")
    tab.sees("First wording.", "#sheet")
    gm.move(f"{action}correct/", text="Second wording.")
    tab.click("Roll 2d6", "#sheet")
    tab.sees("has changed since you saw it", "#sheet")
    tab.sees("Second wording.", "#sheet")
    tab.send_sheet()
    tab.sees("rolled against it")


def test_a_draft_about_someone_who_is_struck_out_still_opens(table):
    tab, game, gm, _ = table
    action = gm.act(game, "A wolf.", "Wolf", new_name="Wolf", new_kind="character")
    tab.page.select_option("[name=focus]", "Wolf")
    gm.move(f"{action}veto/", reason="No wolves.")
    tab.page.reload()
    text(tab).to_have_value("My *careful* words.")
    expect(tab.page.locator("[name=focus] :checked")).to_have_text("Wolf (not in the story)")


def test_a_rewrite_draft_never_hides_newer_text_and_outlives_its_scene(table):
    tab, game, gm, aude = table
    action = gm.act(game, "One walks.")
    tab.click("Rewrite")
    tab.sheet.locator("[name=text]").fill("One runs.")
    tab.page.keyboard.press("Escape")
    gm.move(f"{action}correct/", text="One walks, and finds a crown.")
    tab.sees("finds a crown", "#thread")
    tab.click("Rewrite", "#thread")
    tab.sees("The text has changed since you left this draft.", "#sheet")
    expect(tab.sheet.locator("[name=text]")).to_have_value("One walks, and finds a crown.")
    aude.move(f"{action}roll/")
    tab.page.reload()
    tab.click("Make it a new action")
    text(tab).to_have_value("My *careful* words.\n\nOne runs.")


def test_enter_does_not_post_and_the_focus_follows_a_renamed_element(table):
    tab, game, gm, _ = table
    tab.click("Someone or something new")
    tab.page.keyboard.type("Bartolomew\n")
    tab.page.select_option("[name=focus]", "Bartolomew")
    tab.page.fill("[name=new_name]", "Bartholomew")
    tab.click("Post")
    tab.sees("about Bartholomew")
    assert [row["name"] for row in gm.json(game)["elements"] if row["new"]] == ["Bartholomew"]


def test_posting_in_one_tab_leaves_another_tabs_draft(table):
    tab, game, *_ = table
    other = tab.page.context.new_page()
    other.goto(game)
    other.fill("#action_text", "Something else.")
    other.press("#action_text", "Control+Enter")
    tab.sees("Something else.", "#thread")
    expect(other.locator("#action_text")).to_have_value("")
    tab.page.reload()
    text(tab).to_have_value("My *careful* words.")


def test_signing_out_in_another_tab_costs_nothing(site, open_tab):
    campaign, gm = site.campaign("gm", visibility="private")
    tab = open_tab(gm, gm.start_game(campaign))
    tab.page.select_option("[name=focus]", "Anselm")
    tab.page.fill("#action_text", "Still here.")
    tab.is_live()
    gm.move("/accounts/logout/")
    tab.sees("You can no longer see this", "#live-state")
    tab.click("Post")
    tab.click("Sign in", "[role=alert]")
    tab.page.fill("[name=login]", gm.name)
    tab.page.fill("[name=password]", PASSWORD)
    tab.page.press("[name=password]", "Enter")
    text(tab).to_have_value("Still here.")


def test_the_basic_moves_work_without_javascript(people, open_tab):
    campaign, gm, odo, _ = people
    game = gm.start_game(campaign)
    gm.act(game, "It rains.")
    tab = open_tab(odo, game, java_script_enabled=False)
    tab.click("Rewrite")
    tab.page.fill("[name=text]", "It snows.")
    tab.page.fill("[name=new_name]", "Frost")
    tab.click("Post the rewrite")
    tab.sees("New character: Frost")
    gm.act(game, "It thaws.")
    tab.page.reload()
    tab.click("Roll against it")
    tab.click("Roll 2d6")
    tab.page.select_option("[name=focus]", "Frost")
    tab.page.fill("#action_text", "Frost sulks.")
    tab.click("Post")
    tab.sees("Frost sulks.", "#thread")
    tab.sees("rolled against it", "#thread")
