"""What guests, streams and chat programs are shown."""

import re
import struct

import pytest
from django.test import Client

from joust.models import Knight
from joust.queries import boards
from joust.rules.fitting import SIZES, paged, size_for, wrapped
from joust.services import riding, stands, tournaments
from tests.joust.moves import FIRST_WINS, back, fresh, hold, match, open_stands, ride, sit, withdraw
from tests.pages import client_for, soup, words


@pytest.fixture
def lists(cast):
    return hold(cast, 4)


@pytest.fixture
def path(cast, lists):
    return open_stands(cast, lists).path


def seated(path, nickname):
    phone = Client()
    assert phone.post(path, {"nickname": nickname}).status_code == 302
    return phone


def data(phone, path):
    return phone.get(f"{path[:-1]}.json").json()


def test_a_guest_bets_with_no_account_and_no_script(cast, lists, path):
    joust, phone = match(lists, "W1-1"), Client(enforce_csrf_checks=True)
    assert data(phone, path)["you"] is None
    assert phone.post(path, {"nickname": "Wat"}).status_code == 403
    phone.get(path.upper().replace("STANDS", "stands"))
    token = {"csrfmiddlewaretoken": phone.cookies["csrftoken"].value}
    for _ in range(2):
        assert phone.post(path, {"nickname": "Wat"} | token).url == path
    bet = {"joust": joust.pk, "side": 0, "stake": 20} | token
    assert phone.post(f"{path}bets/", bet).url == path
    assert data(phone, path) == {
        "you": {"nickname": "Wat", "coins": 80},
        "guests": 1,
        "top": [{"nickname": "Wat", "coins": 100}],
        "next": {"joust": joust.pk, "staked": [20, 0], "pays": [2.0, 2.0]},
    }
    assert f"20 on {joust.first}. A win returns 40." in words(phone.get(path))

    ride(cast, joust, FIRST_WINS)
    late = phone.post(f"{path}bets/", bet)
    assert late.status_code == 409
    assert all(
        one in words(late) for one in ("have closed", "Your 20 returned 40", "120 coins", "1st")
    )


@pytest.mark.parametrize("sent", [{}, {"joust": "x"}, {"joust": 10**30, "side": 0, "stake": 1}])
def test_a_bet_that_makes_no_sense_is_a_400(path, sent):
    assert seated(path, "Wat").post(f"{path}bets/", sent).status_code == 400


def test_a_refused_nickname_is_handed_back(path):
    seated(path, "Wat")
    page = Client().post(path, {"nickname": "wat"})
    assert (page.status_code, soup(page).select_one("[name=nickname]")["value"]) == (409, "wat")


def test_a_guest_learns_nothing_of_the_campaign(cast, lists, path):
    phone = seated(path, "Wat")
    for page in (Client().get(path), phone.get(path)):
        assert not re.search("(?i)picardy|maud|og:", page.text)
        assert [link["href"] for link in soup(page).select("a[href]")] in ([], [""])
    for address in ("", "screen/", "overlay/score/", "embed/"):
        assert phone.get(f"/tournaments/{lists.pk}/{address}").status_code == 404


def test_nicknames_stay_text_and_can_be_hidden(cast, lists, path):
    phone, gm = seated(path, "<img src=x>"), client_for(cast.gm)
    screen = f"/tournaments/{lists.pk}/screen/"
    for page in (phone.get(path), gm.get(screen), gm.get(f"/tournaments/{lists.pk}/guests/")):
        assert "<img src=x>" in words(page)
        assert not soup(page).select("img")
    stands.rule_stands(lists, actor=cast.gm, wait=None, gate_shut=False, hides_nicknames=True)
    assert "img src" not in gm.get(screen).text
    assert data(phone, path)["top"] == [{"nickname": "Guest 1", "coins": 100}]


def test_the_screen_shows_the_way_in_only_while_the_stands_are_open(cast, lists, path):
    gm, screen = client_for(cast.gm), f"/tournaments/{lists.pk}/screen/"
    assert path in soup(gm.get(screen)).select_one("#invitation:has(svg.qr)").text
    gm.post(f"/tournaments/{lists.pk}/stands/")
    assert path not in gm.get(screen).text
    assert Client().get(path).status_code == 404


def test_the_podium_names_the_fattest_purse(cast, lists, path):
    sit(fresh(lists).stands, "Bo")
    back(sit(fresh(lists).stands, "Wat"), match(lists, "W1-1"), 0, 50)
    ride(cast, match(lists, "W1-1"), FIRST_WINS)
    tournaments.ride_tournament(lists, actor=cast.gm)
    podium = soup(client_for(cast.gm).get(f"/tournaments/{lists.pk}/screen/")).select_one(".podium")
    assert [one.text for one in podium.select(".step")] == ["Champion", "2nd", "3rd", "3rd"]
    assert podium.select_one(".fattest").text == "The fattest purse: Wat, with 150"


def test_equal_purses_share_a_place_on_the_screen(cast, lists, path):
    seated(path, "Poorer")
    for nickname in ("Wat", "Bo"):
        back(sit(fresh(lists).stands, nickname), match(lists, "W1-1"), 0, 50)
    ride(cast, match(lists, "W1-1"), FIRST_WINS)
    screen = client_for(cast.gm).get(f"/tournaments/{lists.pk}/screen/")
    assert words(screen, "#purses li > *") == "1 Wat 150 1 Bo 150 3 Poorer 100"


@pytest.mark.parametrize(
    ("nicknames", "named"),
    [
        (["Wat", "Bo"], "Wat, Bo"),
        (list("ABCDEFGHIJ"), "A, B, C, D, E, F, G, H, I, J"),
        (list("ABCDEFGHIJKL"), "A, B, C, D, E, F, G, H, I, J, and 2 more"),
        ([one * 24 for one in "ABCD"], f"{'A' * 24}, {'B' * 24}, {'C' * 24}, and 1 more"),
    ],
)
def test_the_podium_names_all_who_tie_and_counts_any_that_do_not_fit(
    cast, lists, path, nicknames, named
):
    phone = seated(path, "Poorer")
    for nickname in nicknames:
        back(sit(fresh(lists).stands, nickname), match(lists, "W1-1"), 0, 50)
    ride(cast, match(lists, "W1-1"), FIRST_WINS)
    tournaments.ride_tournament(lists, actor=cast.gm)
    for page in (client_for(cast.gm).get(f"/tournaments/{lists.pk}/screen/"), phone.get(path)):
        shown = soup(page).select_one(".fattest").text
        assert shown == f"The fattest purses: {named}, with 150 each"


@pytest.mark.parametrize(
    "view", ["overlay/score/", "overlay/crowd/", "overlay/bracket/", "embed/", "", "screen/"]
)
def test_only_the_overlays_and_the_embed_may_be_framed(cast, lists, view):
    cast.set_visibility("public")
    tournaments.set_watch_link(lists, actor=cast.gm, wanted=True)
    for root in (f"/tournaments/{lists.pk}/", f"/watch/{fresh(lists).watch_token}/"):
        page, may = client_for(cast.gm).get(root + view), view not in ("", "screen/")
        assert ("frame-ancestors *" in page["Content-Security-Policy"]) == may
        assert ("X-Frame-Options" not in page) == may
        if may:
            assert not soup(page).select("main form, main a[href^='/'], .masthead")


def tags(page):
    return {one["property"]: one["content"] for one in soup(page).select("meta[property]")}


def test_a_public_page_has_a_preview_and_a_finished_tournament_a_picture(cast, lists, client):
    cast.set_visibility("public")
    address = f"/tournaments/{lists.pk}/"
    assert tags(client.get("/c/picardy/"))["og:title"] == "Picardy"
    assert "og:image" not in tags(client.get(address))
    assert client.get(f"{address}result.png").status_code == 404
    Knight.objects.filter(entries__seed=1).update(name='<&" 騎士')
    tournaments.ride_tournament(lists, actor=cast.gm)
    shown = tags(client.get(address))
    assert shown["og:title"] == "The Tourney"
    picture = client.get(shown["og:image"]).content
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (1200, 630))


def test_a_private_page_has_no_preview(cast, lists, client):
    tournaments.set_watch_link(lists, actor=cast.gm, wanted=True)
    assert tags(client.get(f"/watch/{fresh(lists).watch_token}/")) == {}
    assert tags(client_for(cast.gm).get(f"/tournaments/{lists.pk}/")) == {}


def test_text_is_fitted_and_lists_are_paged():
    assert wrapped("Sir Guy of Boves", 5) == ["Sir Guy", "of Boves"]
    assert wrapped("W" * 10, 5) == ["WWWW", "WWWW", "WW"]
    assert [size_for(name, 22, 7.3) for name in ("Guy", "W" * 100, "W" * 200)] == [
        0,
        len(SIZES) - 1,
        None,
    ]
    assert paged([2, 2, 1, 9, 1], float, 3, 2) == [[[2], [2, 1]], [[9], [1]]]


def test_a_guest_is_told_why_their_purse_has_changed(cast, lists, path):
    phone, first = seated(path, "Wat"), match(lists, "W1-1")
    phone.post(f"{path}bets/", {"joust": first.pk, "side": 1, "stake": 100})
    ride(cast, first, FIRST_WINS)
    assert words(phone.get(path), ".slip") == "You lost 100. Nobody is left with fewer than 10."
    riding.annul_joust(first, actor=cast.gm, reason="Misdealt.")
    assert "was annulled" in words(phone.get(path), ".slip")
    phone.post(f"{path}bets/", {"joust": match(lists, "W1-1").pk, "side": 1, "stake": 5})
    withdraw(cast, lists, 1)
    assert "your 5 came back" in words(phone.get(path), ".slip")


def test_a_guest_is_told_of_a_stake_that_an_annulment_has_put_off(cast, lists, path):
    phone, first = seated(path, "Wat"), match(lists, "W1-1")
    ride(cast, first, FIRST_WINS)
    phone.post(f"{path}bets/", {"joust": match(lists, "W1-2").pk, "side": 0, "stake": 80})
    assert "later joust" not in words(phone.get(path))
    riding.annul_joust(first, actor=cast.gm, reason="Misdealt.")
    assert "You have 80 on a later joust." in words(phone.get(path))


@pytest.mark.parametrize(("knights", "scales"), [(8, [200]), (11, [150]), (16, [100]), (24, [100])])
def test_a_short_list_is_enlarged_as_far_as_it_fits(knights, scales):
    rows = [boards.Row(None, "Sir Guy")] * knights
    assert [one.scale for one in boards.list_boards("The field", {"": rows}, 2)] == scales
