"""A draft holds what its writer touched, in each tab, until it is posted."""

import json

import pytest
from playwright.sync_api import expect

from tests.peers import eventually


@pytest.fixture(scope="module")
def people(site):
    return site.campaign("gm", "odo")


@pytest.fixture
def writer(people, open_tab):
    campaign, gm, odo = people
    tab = open_tab(odo, game := gm.start_game(campaign))
    tab.page.select_option("[name=focus]", "Anselm")
    return tab, game


@pytest.fixture
def settings(people, open_tab):
    """The settings of a public campaign, and a way to change them from elsewhere."""
    campaign, gm, _ = people
    path = f"{campaign}settings/"

    def change(**changes):
        gm.move(path, **{"name": "Picardy", "description": "", "visibility": "public"} | changes)

    change()
    yield open_tab(gm, path), change
    change()


def field(tab, name):
    return expect(tab.page.locator(f"main [name={name}]").first)


def visibility(tab):
    return expect(tab.page.locator("[name=visibility]:checked"))


def leave_as_the_first_release_did(tab, name, values, base=""):
    user = tab.page.get_attribute("html", "data-user")
    draft = json.dumps({"values": values, "text": dict(values).get("text", ""), "base": base})
    tab.page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"draft:{user}:{name}", draft])
    tab.page.reload()


def test_a_draft_restores_only_what_was_touched(settings):
    tab, change = settings
    tab.page.fill("main [name=description]", "Mud and banners.")
    change(name="Artois", visibility="private")
    tab.page.reload()
    field(tab, "description").to_have_value("Mud and banners.")
    field(tab, "name").to_have_value("Artois")
    visibility(tab).to_have_value("private")


def test_a_touched_field_that_has_changed_since_is_shown_and_not_overwritten(settings):
    tab, change = settings
    tab.page.fill("[name=name]", "Flanders")
    change(name="Artois", visibility="private")
    tab.page.reload()
    tab.sees("“Name” has changed since you left this draft.")
    tab.sees("Name: Flanders")
    field(tab, "name").to_have_value("Artois")
    tab.click("Use my draft")
    field(tab, "name").to_have_value("Flanders")
    visibility(tab).to_have_value("private")


def test_a_cancelled_draft_is_only_offered(settings):
    tab, _ = settings
    path = tab.page.url
    tab.page.fill("main [name=description]", "Second thoughts.")
    tab.page.check("[name=visibility][value=open]")
    tab.click("Cancel")
    tab.page.wait_for_url(lambda url: url != path)
    tab.page.goto(path)
    tab.sees("You cancelled this draft.")
    visibility(tab).to_have_value("public")
    field(tab, "description").to_have_value("")
    tab.click("Use my draft")
    field(tab, "description").to_have_value("Second thoughts.")
    visibility(tab).to_have_value("open")


def test_a_settings_draft_from_0_1_0_opens_and_its_choices_are_only_offered(people, settings):
    tab, change = settings
    change(visibility="private")
    choices = tab.page.locator("[name=visibility]").evaluate_all("all => all.map(o => o.value)")
    ticks = [["visibility", choice == "public"] for choice in choices]
    values = [["key", "k"], ["name", "Picardy"], ["description", "Old words."], *ticks]
    leave_as_the_first_release_did(tab, f"{people[0]}settings/", values)
    field(tab, "description").to_have_value("Old words.")
    visibility(tab).to_have_value("private")
    tab.click("Use my draft")
    visibility(tab).to_have_value("public")
    field(tab, "description").to_have_value("Old words.")


def test_an_action_draft_from_0_1_0_opens_with_its_rows_and_its_key(writer):
    tab, game = writer
    tab.page.select_option("[name=focus]", "")
    row = [["new_kind", "character"], ["new_name", "Wolf"], ["new_description", "grey"]]
    values = [["key", "sent-once"], ["focus", "Wolf"], ["text", "It howls."], *row]
    leave_as_the_first_release_did(tab, f"{game}actions/", values)
    expect(tab.page.locator(".action-form [name=key]")).to_have_value("sent-once")
    tab.click("Post")
    tab.sees("New character: Wolf")
    tab.sees("It howls.", "#thread")
    tab.page.reload()
    field(tab, "text").to_have_value("")


def test_two_tabs_keep_both_texts(writer):
    first, game = writer
    first.page.fill("#action_text", "The older text.")
    second = first.another(game)
    second.page.fill("#action_text", "The newer text.")
    second.sees("The older text.", ".action-form")
    first.page.reload()
    field(first, "text").to_have_value("The older text.")
    first.page.goto("/")
    third = second.another(game)
    field(third, "text").to_have_value("The newer text.")
    third.click("Use my draft")
    field(third, "text").to_have_value("The older text.")
    third.sees("The newer text.", ".action-form")


@pytest.mark.parametrize("ending", ["", " And more."])
def test_a_draft_posted_in_one_tab_is_gone_from_the_other(writer, ending):
    first, game = writer
    first.page.fill("#action_text", "Said once.")
    second = first.another(game)
    second.page.focus("#action_text")
    second.page.keyboard.press("End")
    second.page.keyboard.type(ending)
    second.click("Post")
    field(first, "text").to_have_value("")
    for tab in (first, second):
        tab.page.reload()
        tab.is_live()
        field(tab, "text").to_have_value("")
        expect(tab.page.locator(".restored")).to_have_count(0)


def test_a_rewrite_whose_sheet_was_closed_before_the_answer_is_not_offered_again(people, writer):
    (tab, game), held = writer, []
    people[1].act(game, "One walks.")
    tab.click("Rewrite")
    tab.sheet.locator("[name=text]").fill("One runs.")
    tab.page.route("**/rewrite/", lambda route: held.append(route))
    tab.page.keyboard.press("Control+Enter")
    tab.page.keyboard.press("Escape")
    tab.sees("You left a rewrite unsent.")
    eventually(lambda: tab.page.wait_for_timeout(1) or held)[0].continue_()
    expect(tab.page.locator("#unsent")).to_be_empty()


def test_the_draft_of_a_remark_is_in_view_after_a_reload(writer):
    tab, _ = writer
    tab.click("Remark")
    tab.page.fill("#remark_text", "Back in five.")
    tab.page.reload()
    expect(tab.page.locator("#remark_text")).to_be_visible()
    expect(tab.page.locator("#remark_text")).to_have_value("Back in five.")


def test_a_restored_draft_is_saved_against_the_form_as_it_now_is(people, settings):
    tab, change = settings
    tab.page.fill("main [name=description]", "Mine.")
    change(name="Artois")
    tab.page.reload()
    change(name="Artois", visibility="private")
    with tab.page.expect_navigation():
        tab.click("Save")
    tab.page.goto(f"{people[0]}settings/")
    field(tab, "description").to_have_value("Mine.")
    field(tab, "name").to_have_value("Artois")
    visibility(tab).to_have_value("private")
    expect(tab.page.locator(".restored")).to_have_count(0)


def test_a_draft_at_the_table_keeps_whom_and_what_it_answers(people, open_tab):
    campaign, gm, _ = people
    for name in ("Anselm", "Beatrix"):
        gm.move(f"{campaign}characters/new/", name=name)
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    tab, prompt = open_tab(gm, f"{session}table/"), gm.json(session)["prompts"][0]["id"]
    anselm = tab.page.input_value("#table_character")
    tab.page.fill("#table_text", "Half a tale")
    gm.move(f"{session}table/", prompt=prompt, character=anselm, text="Another.", target=4)
    tab.page.reload()
    field(tab, "text").to_have_value("Half a tale")
    field(tab, "character").to_have_value(anselm)
