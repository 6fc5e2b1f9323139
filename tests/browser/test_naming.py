"""Choosing by name, where a menu would be too long."""

from playwright.sync_api import expect


def test_knights_are_suggested_and_entered_by_keyboard(site, open_tab):
    campaign, gm = site.campaign("gm")
    roster = "\n".join([*(f"Extra {number}" for number in range(200)), "Guy de Vaux"])
    gm.move(f"{campaign}knights/import/", roster=roster)
    tab = open_tab(gm, f"{campaign}tournaments/new/")
    tab.page.fill("main [name=name]", "Cup")
    tab.click("Enter knights now")
    box = tab.page.get_by_label("Find a knight to add")
    box.press_sequentially("vau")
    suggestions = tab.page.locator("#knight-names option")
    expect(suggestions).to_have_count(1)
    expect(suggestions).to_have_attribute("value", "Guy de Vaux")
    for rest in ["x", "extra 7"]:
        box.press_sequentially(rest)
        box.press("Enter")
    expect(tab.page.locator("[name=named]")).to_have_value("vaux\nextra 7")
    tab.click("Open the entries")
    tab.sees("Guy de Vaux")
    tab.sees("Extra 7")
