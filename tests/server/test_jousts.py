import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from tests.pages import soup, words
from tests.peers import eventually
from tests.server.traffic import frames_until_closed, next_update
from tests.site import all_at_once


def knights_of(gm, campaign, *names):
    gm.move(f"{campaign}knights/import/", roster="\n".join(names))
    return [knight["id"] for knight in gm.json(f"{campaign}knights")["knights"]][-len(names) :]


def hand(rider, joust):
    return [button["value"] for button in soup(rider.get(joust)).select("#hand button")]


def amounts(person, campaign):
    return words(person.get(f"{campaign}purses/"), ".figure").split()[::-1]


@pytest.fixture
def people(site):
    return site.campaign("gm", "odo", "aude")


def test_the_whole_purse_from_many_tabs_is_one_bet(people):
    campaign, gm, odo, _ = people
    first, second = knights_of(gm, campaign, "A", "B")
    jousts = [gm.move(f"{campaign}jousts/new/", first=first, second=second) for _ in range(2)]
    bets = all_at_once([lambda j=j: odo.post(f"{j}bets/", side=0, stake=100) for j in jousts * 5])
    assert Counter(bet.status_code for bet in bets) == {302: 1, 409: 9}
    assert amounts(odo, campaign) == ["+100", "-100"]


def test_cards_bets_calls_and_the_timer_at_once_resolve_each_pass_and_each_bet_once(people):
    campaign, gm, odo, aude = people
    theirs = int(aude.move(f"{campaign}knights/new/", name="Hers").split("/")[2])
    joust = odo.move(f"{campaign}jousts/new/", second=theirs, clock=5)
    aude.move(f"{joust}accept/")
    odo.move(f"{joust}bets/", side=0, stake=10)
    bets = [lambda: odo.post(f"{joust}bets/", side=0, stake=10)] * 6
    *laid, _ = all_at_once([*bets, lambda: gm.post(f"{joust}deal/")])
    stakes = 1 + sum(bet.status_code == 302 for bet in laid)
    assert odo.post(f"{joust}bets/", side=0, stake=1).status_code == 409

    for number, pause in [(1, 0), (2, 4.8)]:
        plays = [
            lambda rider=rider, card=card, n=number: rider.post(
                f"{joust}card/", card=card, number=n
            )
            for rider in (odo, aude)
            for card in hand(rider, joust) * 2
        ]
        time.sleep(pause)
        answers = all_at_once([*plays, lambda n=number: gm.post(f"{joust}call/", number=n)])
        assert sum(answer.status_code == 302 for answer in answers) <= 3
    data = eventually(lambda: (now := gm.json(joust))["status"] == "finished" and now)
    assert (
        len({card for one in data["passes"] for card in one["cards"]})
        == 2 * len(data["passes"])
        == 6
    )
    returns = {data["knights"][0]: ["+20"], None: ["+10"]}.get(data["winner"], [])
    assert amounts(odo, campaign) == ["+100", *["-10"] * stakes, *returns * stakes]


def test_a_watch_links_socket_follows_its_tournament_alone_until_it_is_revoked(site):
    campaign, gm = site.campaign("gm", visibility="private")
    terms = {"name": "T", "format": "single", "knights": knights_of(gm, campaign, "A", "B")}
    tournament, other = (gm.move(f"{campaign}tournaments/new/", **terms) for _ in range(2))
    gm.move(f"{tournament}watch-link/", on=1)
    token = re.search(r"/watch/([\w-]+)/", gm.get(tournament).text)[1]
    for path, tried in [(other, token), (tournament, "wrong"), (other, "")]:
        with pytest.raises(InvalidStatus), site.visitor().socket(path, since=f"0&watch={tried}"):
            pass
    with site.visitor().socket(tournament, since=f"0&watch={token}") as socket:
        assert token not in next_update(socket)
        gm.move(f"{tournament}watch-link/")
        gm.move(f"{tournament}start/")
        frames, code = frames_until_closed(socket)
    assert ("data-from" in frames, code) == (False, 4403)


def test_a_tournament_that_runs_by_itself_carries_on_after_a_kill(own_site):
    campaign, gm = own_site.campaign("gm")
    knights = knights_of(gm, campaign, "A", "B", "C")
    tournament = gm.move(f"{campaign}tournaments/new/", name="T", format="single", knights=knights)
    gm.move(f"{tournament}start/")
    gm.move(f"{tournament}pace/", pace=1)
    joust = f"/jousts/{gm.json(tournament)['jousts'][0]['id']}"
    passes = eventually(lambda: gm.json(joust)["passes"])
    own_site.kill()
    own_site.start()
    eventually(lambda: gm.json(tournament)["champion"])
    assert gm.json(joust)["passes"][: len(passes)] == passes
    assert [row["status"] for row in gm.json(tournament)["jousts"]] == ["finished"] * 2


def test_riding_a_whole_round_robin_lets_another_campaign_write_meanwhile(site):
    (campaign, gm), (other, writer) = site.campaign("gm"), site.campaign("writer")
    tournament = gm.move(f"{campaign}tournaments/new/", name="T", format="round_robin")
    gm.move(f"{tournament}fill/", size=16)
    gm.move(f"{tournament}start/")
    unridden_after_a_write = set()
    with ThreadPoolExecutor(1) as pool:
        riding = pool.submit(gm.move, f"{tournament}ride/")
        while not riding.done():
            writer.move(f"{other}wagers/", on=1)
            jousts = writer.json(tournament)["jousts"]
            unridden_after_a_write.add(sum(one["status"] == "pending" for one in jousts))
            time.sleep(0.1)
    assert riding.result() == tournament
    assert gm.json(tournament)["status"] == "finished"
    assert len(unridden_after_a_write - {0, 120}) > 1
