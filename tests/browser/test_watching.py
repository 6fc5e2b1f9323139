"""What a member's open page asks for while others move."""

import re

from playwright.sync_api import expect

from campaigns.live.frames import heartbeat_frame
from campaigns.live.topics import Mark
from tests.pages import soup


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


def test_a_page_that_finds_its_reader_signed_in_opens_a_socket_that_knows_them(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    game = gm.start_game(campaign)
    tab = open_tab(path=f"{game}scenario/")
    tab.is_live()
    cookies = odo.http.cookies.items()
    tab.page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
    frames = []
    tab.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    # This page redraws at every move.
    with tab.page.expect_websocket() as opened:
        gm.act(game, "It rains.")
    mark = soup(odo.get(game)).select_one("#live")["data-mark"]
    if not any(mark in frame for frame in frames):
        opened.value.wait_for_event("framereceived", lambda frame: mark in frame)
    tab.is_live()


def test_a_page_that_has_no_mark_fetches_once_for_each_version(site, open_tab):
    """As the page of a game that was written for 0.1.0 does. Its socket's mark is the version."""
    campaign, gm = site.campaign("gm")
    path, tab, sockets = gm.move(f"{campaign}sessions/new/", title="The Ford"), open_tab(gm), []
    page, asked = re.sub(r' data-mark="\w+"', "", gm.get(path).text), []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(body=page, content_type="text/html")

    tab.page.route(f"**{path}*", answer)
    tab.page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    tab.page.goto(path)
    tab.is_live()
    version = int(soup(page).select_one("#live")["data-version"])

    def beat(to):
        sockets[0].send(heartbeat_frame(to, 1, Mark(str(to))))
        sockets[0].send(heartbeat_frame(to, 1))

    beat(version)
    page = page.replace(f'data-version="{version}"', f'data-version="{version + 1}"')
    beat(version + 1)
    expect(tab.page.locator("#live")).to_have_attribute("data-version", str(version + 1))
    tab.page.wait_for_timeout(300)
    assert len(asked) == 2


def test_anothers_remark_is_counted_as_waiting_in_a_tab_that_is_out_of_sight(site, open_tab):
    campaign, gm, odo = site.campaign("gm", "odo")
    game = gm.start_game(campaign)
    odo.move(f"{game}read/", position=1, back=1)
    tab = open_tab(odo, game)
    tab.is_live()
    tab.page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }); }")
    expect(tab.page.locator("#waiting")).to_be_hidden()
    asked = requests_of(tab, "/changes/")
    gm.move(f"{game}remarks/", text="Back on Tuesday.")
    expect(tab.page.locator("#waiting")).to_have_text("1 waiting on you")
    assert asked == []
