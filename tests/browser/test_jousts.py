import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.joust.workbooks import xlsx

COUNT_TAPS = (
    "addEventListener('pointerdown', () => (localStorage.taps = +(localStorage.taps ?? 0) + 1))"
)


def play_any_card(tab, by_key):
    """Says whether there was one to play."""
    card = tab.page.locator("#hand button:enabled").first
    if has_hand := card.count():
        turn = tab.page.locator("#hand [data-news]").get_attribute("id")
        expect(card).to_be_enabled()
        tab.page.keyboard.press("1") if by_key else card.tap()
        expect(tab.page.locator(f"#{turn}")).to_have_count(0)
        tab.settle()
    return has_hand


def test_seven_knights_two_riders_a_bet_and_a_spectator_in_at_most_15_taps(site, open_tab):
    campaign, *people = site.campaign("gm", "odo", "aude", visibility="private")
    gm = open_tab(people[0])
    gm.page.add_init_script(COUNT_TAPS)
    gm.page.goto(f"{campaign}jousts/")
    gm.click("Hold a tournament")
    gm.send_sheet(name="The Whitsun Tourney")
    gm.is_live()
    path = gm.page.url.removeprefix(site.url)
    odo, aude = open_tab(people[1], path, **PHONE), open_tab(people[2], path)
    for rider in (odo, aude):
        rider.click("Enter a knight of my own")
    gm.sees("2 knights")
    gm.page.get_by_label("The size of the field").click()
    gm.page.keyboard.press("ArrowDown")
    gm.click("Fill the field")
    gm.sees("7 knights")

    people[0].move(f"{path}watch-link/", on=1)
    spectator = open_tab(path=re.search(r"/watch/[\w-]+/", people[0].get(path).text)[0])
    gm.click("Start the tournament")
    spectator.sees("4 watching")
    odo.click("Another stake")
    # If the lot has put his own knight in this joust, that is the only choice.
    (choice := odo.sheet.get_by_role("radio").first).check()
    backed = int(choice.input_value())
    odo.send_sheet(stake="25")
    odo.sees("Purse: 75 coins")

    def is_over():
        return people[0].json(path)["champion"]

    gm.click("Ride all that need no player")
    gm.sees("Rode", "#toast")
    gm.click("Let it run by itself")
    gm.sheet.get_by_label("Brisk").check()
    gm.send_sheet()
    # The briskest pace on offer is still slower than a test need be.
    people[0].move(f"{path}pace/", pace=1)
    deadline, hands = time.monotonic() + 300, 0
    while not is_over():
        assert time.monotonic() < deadline
        hands += play_any_card(odo, by_key=False)
        play_any_card(aude, by_key=True)
        assert (
            not spectator.page.locator("#hand button").count()
            + gm.page.locator("#hand button").count()
        )
        gm.page.wait_for_timeout(400)

    data = people[0].json(path)
    champion = next(
        knight["name"] for knight in data["knights"] if knight["id"] == data["champion"]
    )
    for tab in (gm, odo, aude, spectator):
        tab.sees(champion, "#champion")
        tab.assert_equals_a_fresh_load()
    assert hands
    assert int(gm.page.evaluate("localStorage.taps")) <= 15
    bet_on = data["jousts"][0]
    odo.page.goto(f"/jousts/{bet_on['id']}/")
    odo.sees("paid" if bet_on["winner"] == bet_on["knights"][backed] else "lost", "#book")


def test_a_friendly_against_an_npc_is_two_taps_from_the_jousts_page(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    gm.move(f"{campaign}knights/import/", roster="The Black Boar")
    # The browser's own bars take the rest of the screen.
    tab = open_tab(odo, f"{campaign}jousts/", **PHONE | {"viewport": {"width": 390, "height": 664}})
    tab.click("Challenge")
    tab.click("Close the bets and ride")
    for left in (3, 2):
        expect(tab.page.locator("#hand button:enabled")).to_have_count(left)
        expect(tab.page.locator("#hand")).to_be_in_viewport(ratio=1)
        passes, hand = (tab.page.locator(part).bounding_box() for part in (".passes", "#hand"))
        assert 0 < passes["y"] < hand["y"] - passes["height"]
        play_any_card(tab, by_key=False)
    tab.sees("The whole deal")
    expect(tab.page.locator("#account .timeline li")).to_have_count(3)


def stop_the_clock(tab):
    """However slow the machine, the next two taps are then a double tap."""
    tab.is_live()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(60)
    posts = []
    tab.page.on("request", lambda sent: sent.headers.get("hx-target") and posts.append(sent.url))
    return posts


@pytest.mark.parametrize("by_key", [False, True])
def test_a_double_tap_on_the_hand_plays_one_card(site, open_tab, by_key):
    campaign, gm, odo = site.campaign("gm", "odo")
    gm.move(f"{campaign}knights/import/", roster="The Black Boar")
    tab = open_tab(odo, f"{campaign}jousts/", **PHONE)
    tab.click("Challenge")
    tab.click("Close the bets and ride")
    cards = tab.page.locator("#hand button")
    expect(cards.first).to_be_enabled()
    posts = stop_the_clock(tab)
    for _ in range(2):
        tab.page.keyboard.press("1") if by_key else cards.first.tap(force=True)
        expect(cards).to_have_count(2)
    tab.settle()
    tab.page.clock.run_for(1000)
    expect(cards.first).to_be_enabled()
    assert len(posts) == 1
    play_any_card(tab, by_key)
    assert len(posts) == 2


def test_a_double_click_on_ride_the_next_joust_plays_no_card_for_a_rider(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    path = gm.move(f"{campaign}tournaments/new/", name="T", format="single")
    odo.move(f"{path}entries/")
    gm.move(f"{path}fill/", size=2)
    gm.move(f"{path}start/")
    tab = open_tab(gm, path)
    posts = stop_the_clock(tab)
    tab.click("Ride the next joust")
    late = tab.page.get_by_role("button", name="Play at random")
    late.click(force=True)
    tab.page.clock.run_for(1000)
    expect(late).to_be_enabled()
    assert len(posts) == 1


@pytest.mark.parametrize("scripted", [True, False])
def test_a_pass_of_real_cards_is_three_taps(site, open_tab, scripted):
    campaign, gm = site.campaign("gm")
    path = gm.move(f"{campaign}tournaments/new/", name="T", format="single", way="real")
    gm.move(f"{path}fill/", size=2)
    gm.move(f"{path}start/")
    tab = open_tab(gm, path, java_script_enabled=scripted, **PHONE)
    tab.click("Ride the next joust")
    first, second = (tab.page.locator(".deck").nth(side) for side in (0, 1))
    assert min(map(first.get_by_label("2 of hearts").bounding_box().get, ("width", "height"))) > 41
    first.get_by_label("king of hearts").tap()
    second.get_by_label("10 of clubs").tap()
    tab.click("Score the pass")
    tab.sees("Unhorses", "#stage")
    expect(second.get_by_label("king of hearts")).to_be_disabled()
    expect(tab.page.locator(".deck :checked")).to_have_count(0)


def long_named_double_elimination(site):
    campaign, gm = site.campaign("gm")
    name = "Sir Enguerrand de Coucy the Younger of Soissons and Lord of Marle and La Fère"
    gm.move(f"{campaign}knights/import/", roster="\n".join(f"{name} {n}" for n in range(5)))
    knights = [knight["id"] for knight in gm.json(f"{campaign}knights")["knights"]]
    terms = {"name": f"The Tourney of {name}", "format": "double", "knights": knights}
    path = gm.move(f"{campaign}tournaments/new/", **terms)
    gm.move(f"{path}start/")
    return gm, path


def test_a_double_elimination_of_five_fits_a_laptop_and_joins_only_real_boxes(site, open_tab):
    _, path = long_named_double_elimination(site)
    page = open_tab(path=path, viewport={"width": 1280, "height": 720}).page
    assert page.locator(".bracket").first.evaluate("one => one.scrollWidth <= one.clientWidth")
    connectors = [
        page.locator(f"#match-{key}").evaluate("one => getComputedStyle(one, '::before').content")
        for key in ("L2-1", "L2-2")
    ]
    assert connectors == ['""', "none"]


def test_the_hand_stands_beside_the_passes_on_a_phone_held_sideways(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    gm.move(f"{campaign}knights/import/", roster="The Black Boar")
    tab = open_tab(odo, f"{campaign}jousts/", **PHONE | {"viewport": {"width": 740, "height": 340}})
    tab.click("Challenge")
    tab.click("Close the bets and ride")
    for shown in (".passes", "#hand button >> nth=2"):
        expect(tab.page.locator(shown)).to_be_in_viewport(ratio=1)
    passes, hand = (tab.page.locator(part).bounding_box() for part in (".passes", "#hand"))
    assert passes["x"] + passes["width"] <= hand["x"]


def test_all_are_ticked_and_then_seeded_by_dragging_and_by_keys(site, open_tab):
    campaign, gm = site.campaign("gm")
    gm.move(f"{campaign}knights/import/", roster="Ada\nBo\nCis\nDag")
    tab = open_tab(gm, f"{campaign}jousts/")
    tab.click("Hold a tournament")
    tab.click("Enter knights now", "#sheet")
    tab.click("Tick all", "#sheet")
    tab.send_sheet(name="T")
    tab.click("Seed by hand")
    tab.page.wait_for_function("() => window.Sortable")
    start, end = (tab.sheet.get_by_label(f"Move {name}").bounding_box() for name in ("Dag", "Ada"))
    tab.page.mouse.move(start["x"] + 9, start["y"] + 9)
    tab.page.mouse.down()
    tab.page.mouse.move(end["x"] + 9, end["y"] + 2, steps=20)
    expect(tab.sheet.locator(".seeds > li").first).to_contain_text("Dag")
    tab.page.mouse.up()
    tab.sheet.get_by_label("Move Ada").press("End")
    tab.page.keyboard.press("ArrowUp")
    tab.sees("Seed 3 of 4", "#sheet")
    tab.send_sheet()
    expect(tab.page.locator(".field-list .name")).to_have_text(["Dag", "Bo", "Ada", "Cis"])


def test_a_workbook_is_previewed_in_the_sheet_and_follows_its_menus(site, open_tab):
    campaign, gm = site.campaign("gm")
    tab = open_tab(gm, f"{campaign}knights/", **PHONE)
    tab.click("Import a roster")
    workbook = xlsx([["Name", "House", "Rank"], ["Guy", "de Boves", "experienced"]])
    upload = {"name": "field.xlsx", "mimeType": "application/zip", "buffer": workbook}
    tab.sheet.locator("[type=file]").set_input_files(upload)
    tab.click("Preview", within="#sheet")
    expect(tab.sheet.get_by_role("heading", name="1 knight")).to_be_focused()
    menu = tab.sheet.get_by_label("Read House as")
    menu.focus()
    menu.select_option("surname")
    tab.sees("Guy de Boves", within=".roster-rows")
    expect(menu).to_be_focused()
    tab.send_sheet()
    tab.sees("Guy de Boves", within=".roster")
