"""A long round robin, whose live page has only the rounds in play."""

from campaigns.live.frames import update_frame
from joust.plug import TOURNAMENTS
from joust.services.tournaments import set_watch_link
from tests.joust.moves import deal, fresh, hold, ride, withdraw
from tests.mirror import Mirror
from tests.pages import client_for, soup


def rounds_on(page):
    return [int(one.text.removeprefix("Round ")) for one in page.select(".rounds h3")]


def test_an_open_page_moves_on_with_the_rounds(cast):
    tournament = hold(cast, 13, "round_robin")
    jousts = list(tournament.jousts.order_by("pk"))
    mirror = Mirror(client_for(cast.odo), tournament.get_absolute_url())

    def rounds_now():
        since = mirror.version
        mirror.apply(update_frame(since, TOURNAMENTS.changes(tournament.pk, since)))
        assert mirror.page.find(id="draw").text == mirror.load().find(id="draw").text
        return rounds_on(mirror.page)

    assert rounds_now() == [1, 2, 3]
    for joust in jousts[:12]:
        ride(cast, joust)
    assert rounds_now() == [2, 3, 4]
    deal(cast, jousts[-1])
    assert rounds_now() == [2, 3, 4, 13]
    for seed in range(1, 13):
        withdraw(cast, tournament, seed)
    assert rounds_now() == [11, 12, 13]


def test_every_round_is_on_a_page_for_members_and_a_watch_link(cast, client):
    tournament = hold(cast, 13, "round_robin")
    set_watch_link(tournament, actor=cast.gm, wanted=True)
    own, watch = tournament.get_absolute_url(), f"/watch/{fresh(tournament).watch_token}/"
    for reader, path, links in [(client_for(cast.odo), own, 78), (client, watch, 0)]:
        path += soup(reader.get(path)).select_one(".every-round")["href"]
        pages = [soup(reader.get(path, {"page": number})) for number in range(1, 5)]
        assert [one for page in pages for one in rounds_on(page)] == [*range(1, 14)]
        assert sum(len(page.select(".box a")) for page in pages) == links


def test_a_round_robin_of_twelve_is_shown_whole(cast):
    page = soup(client_for(cast.odo).get(hold(cast, 12, "round_robin").get_absolute_url()))
    assert rounds_on(page) == [*range(1, 12)]
    assert not page.select(".every-round")
