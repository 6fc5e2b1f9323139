from playwright.sync_api import expect


def test_a_printed_book_or_brief_has_none_of_the_sites_buttons(site, open_tab):
    campaign, gm = site.campaign("gm")
    tab = open_tab(gm)
    buttons = tab.page.locator(".button").filter(visible=True)
    for path in (f"{gm.start_game(campaign)}book/", f"{gm.move(f'{campaign}sessions/new/')}brief/"):
        tab.page.emulate_media(media="screen")
        tab.page.goto(path)
        expect(buttons.first).to_be_visible()
        tab.page.emulate_media(media="print")
        expect(buttons).to_have_count(0)
