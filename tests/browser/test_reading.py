import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.peers import eventually

ON_SCREEN = """(posts) => posts
  .filter((post) => post.getBoundingClientRect().bottom > 0)
  .filter((post) => post.getBoundingClientRect().top < innerHeight)
  .map((post) => Number(post.closest("[data-position]").dataset.position))"""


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
        gm.move(f"{game}remarks/", text=f"Remark {number}.")
    odo.post(f"{game}read/", position=60)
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

    tab.click("Mark all read")
    expect(tab.page.locator("#unread")).to_be_hidden()
    assert read_by(tab) == [(1, 126)]


def read_by(tab):
    """The posts that the site has as read, once the page has said what is on screen."""

    def reported():
        # A page with nothing new says nothing, so it is given the time to say too much.
        tab.page.wait_for_timeout(1200)
        shown = tab.page.locator("#thread .post").evaluate_all(ON_SCREEN)
        stretches = tab.page.request.get(tab.page.url).text().split('data-read="')[1].split('"')[0]
        read = [tuple(map(int, stretch.split("-"))) for stretch in stretches.split(",")]
        return all(any(first <= one <= last for first, last in read) for one in shown) and read

    return eventually(reported)


def test_a_reload_keeps_the_place_and_only_what_was_on_screen_is_read(people, open_tab):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    for number in range(3, 103):
        gm.move(f"{game}remarks/", text=f"Remark {number}.\n\nIt runs\n\nto some\n\nlength.")
    odo.post(f"{game}read/", position=2)
    # Chromium stops emulating touch as a page unloads, which shrinks the buttons above the place.
    tab = open_tab(odo, game, viewport=PHONE["viewport"])
    tab.is_live()
    [(_, top)] = read_by(tab)
    assert top < 12
    # The first place is on the page that a reload brings, and the second is far beyond it.
    for position in (36, 80):
        post = tab.page.locator(f"#post-{position} .post")
        if not post.count():
            tab.page.locator("[data-more=later] .button").dispatch_event("click")
        post.evaluate("post => post.scrollIntoView()")
        place, read = post.bounding_box(), read_by(tab)
        tab.page.reload()
        expect(post).to_be_in_viewport()
        tab.is_live()
        assert post.bounding_box() == pytest.approx(place, abs=3)
        assert read_by(tab) == read
        assert (read[0], read[-1][0]) == ((1, top), pytest.approx(position, abs=1))
    left = 102 - sum(last - first + 1 for first, last in read)
    tab.sees(f"{left} unread", "#unread")
    tab.go_offline()
    assert post.bounding_box() == pytest.approx(place, abs=3)
    tab.go_online()
    assert post.bounding_box() == pytest.approx(place, abs=3)
    tab.click(f"{left} unread")
    expect(tab.page.locator(f"#post-{top + 1} .unread")).to_be_in_viewport()


def test_a_stale_veto_shows_the_new_version_and_a_renaming_reaches_open_forms(people, open_tab):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    rude = odo.act(game, "He comes.", focus="OAF", new_name="OAF", new_kind="character")
    gm.act(game, "He sings.", focus="OAF")
    host, player = open_tab(gm, game), open_tab(odo, game)
    player.is_live()
    player.page.select_option("#composer [name=focus]", "OAF")
    host.page.click("#post-3 .corner-menu summary")
    host.click("Veto", "#post-3")
    host.sheet.locator("[name=reason]").fill("Not here.")
    host.sheet.locator("[name=rename_to]").fill("Bob")
    odo.move(f"{rude}rewrite/", text="He comes again.")
    host.click("Veto it", "#sheet")
    host.sees("Nothing is vetoed yet", "#sheet")
    host.sheet.locator("[name=also]").check()
    host.send_sheet()
    expect(player.page.locator(".veto")).to_contain_text(["Not here."] * 2)
    expect(player.page.locator("#composer [name=focus]")).to_have_value("Bob")
    player.sees("Bob", "#world")
    eventually(lambda: "OAF" not in player.page.content())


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
