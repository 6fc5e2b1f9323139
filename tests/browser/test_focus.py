"""No update moves the focus, and a control that goes leaves it near by."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE

CONTROLS = "#live :is(a[href], button, summary, select, textarea, input):visible"


@pytest.fixture(scope="module")
def people(site):
    campaign, gm, odo = site.campaign("gm", "odo")
    gm.move(f"{campaign}characters/new/", name="Anselm")
    odo.move(f"{campaign}characters/new/", name="Beatrix")
    return campaign, gm, odo


@pytest.fixture
def session(people):
    campaign, gm, _ = people
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    return session


def prompts(gm, session):
    return [prompt["id"] for prompt in gm.json(session)["prompts"]]


def enter(tab, *fields):
    for field in fields:
        tab.page.keyboard.press("Tab")
        tab.page.keyboard.type(field)
    tab.page.keyboard.press("Enter")


def is_ready_for_an_entry(tab):
    expect(tab.page.locator("#table_character")).to_be_focused()


def test_the_table_is_ready_after_opening_a_phase_someone_new_and_a_correction(people, open_tab):
    campaign, gm, _ = people
    tab = open_tab(gm, gm.move(f"{campaign}sessions/new/") + "table/")
    tab.is_live()
    tab.page.locator("#table-shut button").first.press("Enter")
    is_ready_for_an_entry(tab)
    tab.page.keyboard.press("End")
    for name, die in [("Colart", "14"), ("Denise", "3")]:
        enter(tab, name, f"A tale of {name}.", "11", die)
        tab.sees(name, "#table_character")
        is_ready_for_an_entry(tab)
    newest = tab.page.locator(".argument").first
    expect(newest).to_contain_text("Not this time")
    newest.locator(".corner-menu summary").press("Enter")
    newest.get_by_text("Correct the die").press("Enter")
    tab.send_sheet(die="13")
    expect(newest).to_contain_text("It happens")
    is_ready_for_an_entry(tab)


def test_an_update_leaves_each_control_in_place_with_its_focus_and_choice(
    people, session, open_tab
):
    campaign, gm, odo = people
    first, second, *_ = prompts(gm, session)
    odo.move(f"{session}arguments/", prompt=first, text="Wolves.")
    tab = open_tab(gm, f"{session}table/")
    tab.is_live()
    tab.page.select_option("#table_prompt", str(second))
    tab.page.select_option("#table_character", label="Beatrix")
    tab.click("More for the GM")
    controls = tab.page.locator(CONTROLS).element_handles()
    rung = tab.page.locator(".argument").get_by_role("button", name="Very likely")
    rung.focus()
    gm.move(f"{campaign}characters/new/", name="Aalis")
    odo.move(f"{session}arguments/", prompt=second, text="Bears.")
    tab.sees("Bears.")
    tab.sees("Aalis", "#table_character")
    expect(rung.last).to_be_focused()
    assert [control.text_content() for control in controls if not control.is_visible()] == []
    expect(tab.page.locator("#table_prompt")).to_have_value(str(second))
    expect(tab.page.locator("#table_character :checked")).to_have_text("Beatrix")


def test_a_control_that_goes_leaves_the_focus_on_its_card_and_on_no_other_move(
    people, session, open_tab
):
    _, gm, odo = people
    odo.move(f"{session}arguments/", prompt=prompts(gm, session)[0], text="Wolves.")
    tab = open_tab(gm, session)
    tab.is_live()
    card = tab.page.locator(".argument")
    card.get_by_role("button", name="Very likely").press("Enter")
    tab.sees("Roll for")
    expect(card.locator(":focus")).to_have_count(1)
    expect(card.locator("button:focus")).to_have_count(0)

    card.locator(".corner-menu summary").press("Enter")
    card.get_by_text("Strike").press("Enter")
    tab.sheet.locator("[name=reason]").press("Escape")
    expect(card.locator(".corner-menu summary")).to_be_focused()
    tab.page.keyboard.press("Enter")
    card.get_by_text("Strike").press("Enter")
    tab.send_sheet(reason="No wolves.")
    tab.sees("Struck")
    expect(card.and_(tab.page.locator(":focus-within"))).to_have_count(1)


def test_an_earlier_try_sets_its_prompt_and_keeps_its_character(people, session, open_tab):
    campaign, gm, odo = people
    last = gm.json(session)["prompts"][1]
    odo.move(f"{session}arguments/", prompt=last["id"], text="Try again.")
    gm.move(f"{session}phase/", phase="at_table", confirm=1)
    gm.move(f"{(later := gm.move(f'{campaign}sessions/new/'))}phase/", phase="pre_game")
    tab = open_tab(gm, f"{later}table/", **PHONE)
    tab.click("link it to an earlier try")
    tab.page.select_option("#table_retry_of", index=1)
    question = tab.page.locator("#table-question")
    expect(tab.page.locator("#table_prompt :checked")).to_have_text(last["text"])
    expect(question).to_have_text(last["text"])
    assert question.evaluate("one => one.scrollWidth <= one.clientWidth && one.clientHeight > 0")
    tab.page.select_option("#table_prompt", index=0)
    expect(tab.page.locator("#table_character :checked")).to_have_text("Beatrix")
