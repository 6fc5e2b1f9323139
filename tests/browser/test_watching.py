"""What a member's open page asks for while others move."""

from playwright.sync_api import expect


def requests_of(tab, path):
    made = []
    tab.page.on("request", lambda request: path in request.url and made.append(request.url))
    return made


def test_others_bets_and_passes_cost_a_watcher_no_request(site, open_tab):
    campaign, gm, odo, aude = site.campaign("gm", "odo", "aude")
    path = gm.move(f"{campaign}tournaments/new/", name="Whitsun", format="single", way="quick")
    gm.move(f"{path}fill/", size=4)
    gm.move(f"{path}start/")
    watcher, backer = open_tab(odo, path), open_tab(aude, path)
    for tab in (watcher, backer):
        tab.is_live()
    asked = requests_of(watcher, path)
    button = watcher.page.locator("#bet a")
    joust = (first := button.get_attribute("href")).removesuffix("bets/")

    # From another device, so that only the socket can tell her page.
    aude.move(first, side=0, stake=30)
    backer.sees("Purse: 70 coins")
    gm.move(f"{joust}deal/", by_hand="on")
    expect(button).not_to_have_attribute("href", first)
    while gm.json(joust)["winner"] is None:
        gm.move(f"{joust}call/")
    expect(backer.page.locator("#own-bets")).not_to_contain_text("a win pays")
    expect(watcher.page.locator("#draw .won")).to_have_count(1)
    for tab in (watcher, backer):
        tab.assert_equals_a_fresh_load()
    assert asked == []


def test_anothers_argument_costs_a_player_no_request_and_their_own_target_one(site, open_tab):
    campaign, gm, odo, aude = site.campaign("gm", "odo", "aude")
    path = gm.move(f"{campaign}sessions/new/", title="The Ford")
    gm.move(f"{path}phase/", phase="pre_game")
    prompt = gm.json(path)["prompts"][0]["id"]
    odo.move(f"{path}arguments/", prompt=prompt, text="Wolves are about.")
    tab = open_tab(odo, path)
    tab.is_live()
    asked = requests_of(tab, path)

    aude.move(f"{path}arguments/", prompt=prompt, text="The ford is dry.")
    own, other = (one["id"] for one in gm.json(path)["arguments"])
    gm.move(f"/arguments/{other}/judge/", target=9)
    tab.sees("The ford is dry.")
    tab.assert_equals_a_fresh_load()
    assert asked == []
    gm.move(f"/arguments/{own}/judge/", target=11)
    tab.sees("Yours to roll")
    assert len(asked) == 1
