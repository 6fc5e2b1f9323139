import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE


@pytest.fixture(scope="module")
def people(site):
    return site.campaign("gm", "odo")


def test_a_signed_out_reader_follows_live_and_fetches_nothing(people, open_tab):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    tab, fetched = open_tab(path=game), []
    tab.is_live()
    tab.page.on("request", lambda request: "/static/" in request.url or fetched.append(request.url))
    action = odo.act(game, "MARKER arrives.")
    tab.sees("MARKER arrives.")
    gm.move(f"{action}veto/", reason="No.")
    tab.sees("Vetoed by")
    assert ("MARKER" in tab.page.content(), fetched) == (False, [])


def test_a_socket_that_is_dead_but_looks_open_is_replaced(people, open_tab):
    campaign, gm, odo = people
    game, tab, sockets = gm.start_game(campaign), open_tab(), []

    def only_the_first_is_dead(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    tab.page.clock.install()
    tab.page.route_web_socket("**/ws/**", only_the_first_is_dead)
    tab.page.goto(game)
    tab.is_live()
    vetoed = odo.act(game, "MARKER")
    gm.act(game, "Two.")
    odo.act(game, "Three.")
    gm.move(f"{vetoed}veto/", reason="No.")
    tab.page.clock.run_for(14_000)
    expect(tab.page.locator(".action-post .prose")).to_have_text(["Two.", "Three."])
    tab.assert_equals_a_fresh_load()


def test_a_long_thread_opens_at_the_first_unread_post_and_loads_the_rest(people, open_tab):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    for number in range(3, 125):
        (odo if number == 60 else gm).move(f"{game}remarks/", text=f"Remark {number}.")
    tab = open_tab(odo, game, **PHONE)
    expect(tab.page.locator("#post-61 .unread")).to_be_in_viewport()
    tab.is_live()
    gm.move(f"{game}remarks/", text="Remark 125.")
    tab.click("Show later posts")
    tab.sees("Remark 125.")
    tab.page.evaluate("scrollTo(0, 0)")
    place = tab.page.locator("#post-58").bounding_box()
    tab.click("Show earlier posts")
    tab.sees("Remark 8.")
    assert tab.page.locator("#post-58").bounding_box() == pytest.approx(place, abs=3)
    tab.click("Show earlier posts")
    gm.move(f"{game}remarks/", text="Remark 126.")
    expect(tab.page.locator(".remark p")).to_have_text([f"Remark {n}." for n in range(3, 127)])

    with tab.page.expect_response(lambda answer: answer.request.post_data == "position=126"):
        tab.page.locator("#post-126").scroll_into_view_if_needed()
    assert "unread" not in odo.get(campaign).text


def test_a_player_who_is_made_the_host_gets_the_desk_and_keeps_their_text(site, people, open_tab):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    tab = open_tab(odo, game)
    tab.is_live()
    tab.page.fill("#action_text", "Half a thought")
    host = site.shell(f"print(User.objects.get(username='{odo.name}').pk)")
    gm.move(f"{game}hand-over/", host=host)
    tab.sees("Host's desk")
    expect(tab.page.locator("#action_text")).to_have_value("Half a thought")


def test_a_page_that_is_open_through_a_kill_ends_up_equal_to_a_fresh_load(own_site, open_tab):
    campaign, gm, odo = own_site.campaign("gm", "odo")
    game = gm.start_game(campaign)
    rude = odo.act(game, "MARKER")
    tab = open_tab(odo, game)
    tab.is_live()
    tab.page.fill("#action_text", "Half a thought")
    own_site.kill()
    tab.sees("Offline", "#live-state")
    own_site.start()
    gm.move(f"{rude}veto/", reason="No.")
    gm.act(game, "The site is back.")
    tab.is_live()
    tab.sees("The site is back.")
    tab.assert_equals_a_fresh_load()
    expect(tab.page.locator("#action_text")).to_have_value("Half a thought")
