"""Back brings a page as it was: parsed again from its stored markup, or kept whole."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.test_jousts import knights_of

JOUST = re.compile(r"/jousts/\d+/")


@pytest.fixture(scope="module")
def people(site):
    campaign, gm, odo = site.campaign("gm", "odo")
    knights_of(gm, campaign, "The Black Boar")
    return campaign, gm, odo


def open_stored(open_tab, person, path):
    """Headless Chromium asks the site again on Back. Other browsers use the markup they stored."""
    tab, stored = open_tab(person), person.get(path).text

    def answer(route):
        if route.request.method == "GET":
            route.fulfill(body=stored, content_type="text/html")
        else:
            route.fallback()

    tab.page.route(f"**{path}", answer)
    tab.page.goto(path)
    return tab


def send_and_go_back(tab, button, leads_to, is_kept_whole):
    """Headless Chromium has no back/forward cache. So a page that is kept whole is held where it
    is, by an empty answer, and then told that it is being shown again."""
    if is_kept_whole:
        tab.page.route(leads_to, lambda route: route.fulfill(status=204), times=1)
    with tab.page.expect_response(leads_to) as answer:
        tab.control(button).click()
    if is_kept_whole:
        tab.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    else:
        tab.page.wait_for_url(leads_to)
        tab.page.go_back()
    return answer.value.url


@pytest.mark.parametrize("is_kept_whole", [False, True])
def test_a_second_challenge_after_back_is_a_new_joust(people, open_tab, is_kept_whole):
    campaign, gm, odo = people
    tab, jousts = open_stored(open_tab, odo, f"{campaign}jousts/"), set()
    for _ in range(2):
        jousts.add(joust := send_and_go_back(tab, re.compile("^Challenge$"), JOUST, is_kept_whole))
        gm.move(f"{joust}cancel/")
    assert len(jousts) == 2


def test_a_challenge_whose_reply_is_lost_is_not_doubled(people, open_tab):
    campaign, gm, odo = people
    tab, lost = open_tab(odo, f"{campaign}jousts/"), []

    def lose_the_reply(route):
        lost.append(route.fetch().headers["hx-redirect"])
        route.abort()

    tab.page.route(f"**{campaign}jousts/*/", lose_the_reply, times=1)
    tab.click(re.compile("^Challenge$"))
    tab.sees("did not answer", "#toast")
    tab.click(re.compile("^Challenge$"))
    tab.page.wait_for_url(f"**{lost[0]}")
    gm.move(f"{lost[0]}cancel/")


@pytest.mark.parametrize("is_kept_whole", [False, True])
def test_back_does_not_revive_what_was_posted(people, open_tab, is_kept_whole):
    campaign, gm, odo = people
    game = gm.start_game(campaign)
    tab = open_stored(open_tab, odo, f"{game}remarks/")
    tab.page.fill("[name=text]", "Said once.")
    send_and_go_back(tab, "Post the remark", re.compile(r"\?at="), is_kept_whole)
    expect(tab.page.locator("[name=text]")).to_have_value("")
    tab.page.fill("[name=text]", "Something new.")
    tab.click("Post the remark")
    tab.sees("Something new.", "#thread")


def test_back_to_a_saved_form_shows_what_was_saved(people, open_tab):
    campaign, gm, _ = people
    tab, path = open_tab(gm), f"{campaign}settings/"
    stored = gm.get(path).text

    def answer_from_store():
        tab.page.route(
            f"**{path}", lambda route: route.fulfill(body=stored, content_type="text/html"), times=1
        )

    answer_from_store()
    tab.page.goto(path)
    tab.page.fill("[name=name]", "Artois")
    with tab.page.expect_navigation():
        tab.click("Save")
    answer_from_store()
    tab.page.evaluate("setTimeout(() => history.back())")
    expect(tab.page.locator("[name=name]")).to_have_attribute("value", "Artois")
