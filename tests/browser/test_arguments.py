import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE

GROWTH = "Aymer has learned to ask before he charges."


def prompt(tab, words):
    return tab.page.locator(".question-block").filter(has_text=words)


def card(tab, words):
    return tab.page.locator(".argument").filter(has_text=words)


def plan_and_open_post_game(gm, campaign, title):
    gm.page.goto(campaign)
    gm.click("Plan a game session")
    gm.send_sheet(title=title)
    gm.is_live()
    for step in ("Open pre-game", "Start the game", "Open post-game"):
        gm.click(step)
    gm.sees("Close the session")
    return gm.page.url


def test_an_evening_argue_fail_retry_next_time_succeed_and_find_it_on_the_character(site, open_tab):
    campaign, *people = site.campaign("gm", "odo", "aude")
    character = people[1].move(f"{campaign}characters/new/", name="Sir Aymer")
    first = plan_and_open_post_game(gm := open_tab(people[0]), campaign, "The Ford")
    odo, aude = open_tab(people[1], first, **PHONE), open_tab(people[2], first)

    prompt(aude, "owes nothing").locator(".answer").click()
    aude.sheet.locator("[name=text]").fill("The river ris")
    prompt(odo, "changed as a person").locator(".answer").click()
    odo.send_sheet(text=GROWTH, because="it nearly killed him.")
    card(gm, GROWTH).get_by_role("button", name="Nearly impossible").click()
    odo.sees("Roll for 20 or more")
    aude.sees("Needs 20 or more")
    aude.page.keyboard.type("es.")
    aude.send_sheet()

    # No target makes the site's die certain to fail, so this one is thrown at the table.
    card(gm, GROWTH).get_by_text("Enter a real die").click()
    gm.send_sheet(die="6")
    odo.sees("Not this time.")
    card(gm, "The river rises.").get_by_text("Send back with a note").click()
    gm.send_sheet(note="Which river?")
    aude.sees("Which river?")
    gm.click("Close the session")
    gm.sees("1 unrolled argument will lapse", "#sheet")
    gm.send_sheet()
    aude.sees("Lapsed.")
    for tab in (gm, odo, aude):
        tab.assert_equals_a_fresh_load()

    odo.page.goto(plan_and_open_post_game(gm, campaign, "The Road"))
    odo.click("Try it again")
    expect(card(gm, GROWTH)).to_contain_text("Second try")
    card(gm, GROWTH).get_by_text("Another number").click()
    gm.send_sheet(target="1")
    odo.click("Roll for 1 or more")
    gm.sees("It happens.")
    odo.page.goto(character)
    expect(odo.page.locator(".timeline")).to_have_text(
        re.compile(rf"Session 2: The Road\s+{GROWTH}")
    )


def test_a_gm_runs_a_table_of_four_by_keyboard_without_leaving_the_page(site, open_tab):
    campaign, gm = site.campaign("gm")
    for name in ("Anselm", "Beatrix", "Colart"):
        gm.move(f"{campaign}characters/new/", name=name)
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    tab, loads = open_tab(gm, f"{session}table/"), []
    tab.is_live()
    tab.page.on("load", loads.append)

    def enter(*fields):
        for field in fields:
            tab.page.keyboard.press("Tab")
            tab.page.keyboard.type(field)
        tab.page.keyboard.press("Enter")
        tab.settle()

    newest = tab.page.locator(".argument").first
    for name, target, die, outcome in [
        ("Anselm", "11", "14", "It happens"),
        ("Beatrix", "11", "3", "Not this time"),
        ("Colart", "1", "", "It happens"),
    ]:
        enter(f"A tale of {name}.", target, die)
        expect(newest).to_contain_text(
            re.compile(rf"{name}.*Entered by.*tale of {name}.*{outcome}", re.S)
        )
        expect(newest).to_be_in_viewport()
    tab.page.keyboard.press("End")
    enter("Denise", "A fourth tale.", "7", "25")
    tab.sees("not “25”", "#table [role=alert]")
    for key in ("Backspace", "Backspace", "9", "Enter"):
        tab.page.keyboard.press(key)
    expect(newest).to_contain_text(re.compile("Denise.*A fourth tale.*It happens", re.S))
    assert loads == []


def test_with_no_prompt_open_the_table_form_stays_only_if_it_holds_words(site, open_tab):
    campaign, gm = site.campaign("gm")
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    idle, busy = (open_tab(gm, f"{session}table/") for _ in range(2))
    expect(idle.page.locator("#table_character")).to_be_focused()
    busy.page.fill("#table_text", "Half a tale")
    gm.move(f"{session}phase/", phase="at_table")
    expect(idle.page.locator("#table")).to_be_hidden()
    busy.sees("No prompt is open")
    expect(busy.page.locator("#table_text")).to_be_visible()
    gm.move(f"{session}prompts/")
    gm.move(f"{session}phase/", phase="post_game")
    idle.sees("This phase has no prompts")
    expect(idle.page.locator("#table")).to_be_hidden()


def test_choosing_an_earlier_try_at_the_table_chooses_its_character(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    gm.move(f"{campaign}characters/new/", name="Anselm")
    odo.move(f"{campaign}characters/new/", name="Beatrix")
    session = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{session}phase/", phase="pre_game")
    first = gm.json(session)["prompts"][0]["id"]
    odo.move(f"{session}arguments/", prompt=first, text="Wolves.")
    gm.move(
        f"{session}table/", prompt=first, new_character="Colart", text="Bears.", target=9, die=1
    )
    gm.move(f"{session}phase/", phase="post_game", confirm=1)
    tab = open_tab(gm, f"{session}table/")
    tab.click("link it to an earlier try")
    for index, name in [(2, "Beatrix"), (1, "Colart")]:
        tab.page.select_option("#table_retry_of", index=index)
        expect(tab.page.locator("#table_character :checked")).to_have_text(name)
    tab.page.fill("#table_target", "5")
    tab.page.keyboard.press("Enter")
    expect(card(tab, "Bears.")).to_contain_text("Second try")
