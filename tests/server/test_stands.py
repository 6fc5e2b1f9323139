"""A hall on a real server: what its sockets bring, and its purses through races and a kill."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.joust.halls import open_hall
from tests.site import all_at_once


def socket_of(guest, kind, path, code):
    address = f"{guest.site.url.replace('http', 'ws')}/ws/{kind}/{path.split('/')[2]}/?watch={code}"
    cookie = f"guest={guest.http.cookies['guest']}"
    return connect(address, additional_headers={"Cookie": cookie}, proxy=None)


def heard_until(socket, pattern):
    heard = ""
    while not re.search(pattern, heard):
        heard += socket.recv(timeout=15)
    return heard


def test_a_guests_socket_brings_the_crowd_and_their_own_purse_and_opens_nothing_else(site):
    gm, path, stands, (wat, bo) = open_hall(site, 2, 2)
    code, joust = stands.split("/")[2], gm.json(path)["jousts"][0]["id"]
    for kind in ("tournaments", "screens", "overlays"):
        with pytest.raises(InvalidStatus):
            socket_of(wat, kind, path, code)
    with socket_of(wat, "stands", path, code) as socket:
        wat.move(f"{stands}bets/", joust=joust, side=0, stake=30)
        bo.move(f"{stands}bets/", joust=joust, side=1, stake=10)
        heard = heard_until(socket, "75%")
        gm.move(f"{path}ride/")
        heard += heard_until(socket, "You won|You lost")
        assert f">{wat.json(stands)['you']['coins']} coins<" in heard
        assert heard.count('id="you"') == heard.count('"nickname"><bdi>Nick 0<')
        gm.move(f"{path}stands/")
        with pytest.raises(ConnectionClosed):
            heard_until(socket, "never")


def test_no_push_to_the_screen_holds_the_way_in(site):
    gm, path, stands, _ = open_hall(site, 2, 0)
    with gm.socket(path.replace("tournaments", "screens")) as socket:
        assert stands.split("/")[2] not in heard_until(socket, "data-stands")


def test_one_nickname_goes_to_one_of_those_who_race_for_it(site):
    *_, stands, _ = open_hall(site, 2, 0)
    rivals = [site.visitor() for _ in range(6)]
    for one in rivals:
        one.get(stands)
    answers = all_at_once([lambda one=one: one.post(stands, nickname="Wat") for one in rivals])
    assert sorted(one.status_code for one in answers) == [302] + [409] * 5


AUDIT = """
from django.db.models import Sum
from joust.models import Guest
for guest in Guest.objects.all():
    grants = guest.ledger.filter(kind__in=["opening", "top_up", "taken_back"])
    won = sum(bet.returned - bet.stake for bet in guest.bets.all())
    assert guest.coins == guest.ledger.aggregate(all=Sum("amount"))["all"] >= 10
    assert guest.coins == sum(row.amount for row in grants) + won
print(Guest.objects.filter(bets__isnull=False).count())
"""


def test_purses_add_up_through_races_with_the_deal_an_annulment_and_a_kill(own_site):
    gm, path, stands, crowd = open_hall(own_site, 4, 6, format="round_robin", way="quick")

    def keep_betting(guest):
        with suppress(httpx.TransportError):
            for turn in range(400):
                if (seen := guest.json(stands))["next"]:
                    bet = {"joust": seen["next"]["joust"], "stake": seen["you"]["coins"] or 1}
                    assert guest.post(f"{stands}bets/", side=turn % 2, **bet).status_code in (
                        302,
                        409,
                        429,
                    )

    with ThreadPoolExecutor(len(crowd)) as pool:
        betting = [pool.submit(keep_betting, guest) for guest in crowd]
        for number in range(4):
            joust = f"/jousts/{crowd[0].json(stands)['next']['joust']}/"
            gm.move(f"{joust}deal/", by_hand=1)
            for _ in range(3):
                gm.move(f"{joust}call/")
            if number == 1:
                gm.move(f"{joust}annul/", reason="Misdealt.")
        own_site.kill()
    for one in betting:
        one.result()
    own_site.start()
    gm.move(f"{path}ride/")
    assert int(own_site.shell(AUDIT)) >= len(crowd)
