"""Two processes on one PostgreSQL and one Redis, behind the manual's nginx."""

from collections import Counter
from copy import copy
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from tests.daemons import Nginx, Redis, new_database
from tests.peers import MailServer, eventually, spare_port
from tests.server.test_jousts import amounts, knights_of
from tests.server.traffic import Traffic, next_update, watching
from tests.site import Site, all_at_once, one_line

AS_NGINX_SAYS = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    """Both start at the same moment, on an empty database, with data directories of their own."""
    port = spare_port()
    with Redis() as redis, MailServer() as mail:
        settings = {
            "URL": f"https://localhost:{port}",
            "PROXIES": 1,
            "DATABASE_URL": new_database(postgres.url),
            "REDIS_URL": redis.url,
            "EMAIL_URL": mail.url,
            "MAIL_DELAY": 0,
        }
        both = [Site(tmp_path_factory.mktemp("node"), from_nothing=True, **settings) for _ in "ab"]
        try:
            all_at_once([site.start for site in both])
            with Nginx(port, [site.port for site in both]) as nginx:
                front = copy(both[0])
                front.url = nginx.url
                yield SimpleNamespace(front=front, both=both, redis=redis, mail=mail)
        finally:
            all_at_once([site.stop for site in both])
    for site in both:
        assert "Traceback" not in site.output(), site.output()


def directly(person, site):
    """Past nginx, so that the test chooses the process."""
    same = person.through(site)
    same.http.headers.update(AS_NGINX_SAYS)
    same.http.headers["Origin"] = site.url.replace("http:", "https:")
    return same


def test_starting_together_makes_one_sample(cluster):
    assert cluster.front.visitor().get("/c/picardy-1370/").status_code == 200
    assert cluster.front.visitor().get("/").text.count("Picardy, 1370") == 1


def test_the_public_address_sets_hosts_origins_and_secure_cookies(cluster):
    campaign, gm = cluster.front.campaign("gm")
    game = gm.start_game(campaign)
    assert {cookie.name for cookie in gm.http.cookies.jar if cookie.secure} >= {
        "sessionid",
        "csrftoken",
    }
    assert "max-age" in gm.get("/").headers["Strict-Transport-Security"]
    assert gm.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert cluster.both[0].visitor().get(game).headers["Location"] == cluster.front.url + game
    with pytest.raises(InvalidStatus, match="403"), gm.socket(game, origin="https://a.example"):
        pass
    gm.http.headers["Origin"] = "https://a.example"
    assert gm.post(f"{game}remarks/", text="Forged.").status_code == 403


def moves_are_relayed(cluster, gm, game):
    """A push proves nothing, since each process also checks every 2 seconds. Redis is asked."""
    with cluster.redis.client() as redis, redis.pubsub() as listener:
        listener.psubscribe("*")
        eventually(lambda: redis.pubsub_numsub(*redis.pubsub_channels("*hubs"))[0][1] == 2)
        for sender in cluster.both:
            directly(gm, sender).move(f"{game}remarks/", text="Relayed.")
            eventually(lambda: b"moved" in bytes((listener.get_message() or {}).get("data", 0)))


def test_a_move_in_one_process_reaches_sockets_on_both_and_they_count_each_other(cluster):
    campaign, gm = cluster.front.campaign("gm", visibility="private")
    game = gm.start_game(campaign)
    first, second = (directly(gm, site) for site in cluster.both)
    with (
        first.socket(game, since=1) as near,
        second.socket(game, since=1) as far,
        gm.socket(game, since=1) as proxied,
    ):
        first.act(game, "It rains.")
        assert next_update(near) == next_update(far) == next_update(proxied)
        eventually(lambda: watching(near) == watching(far) == 3)
    moves_are_relayed(cluster, gm, game)


def test_the_limit_on_moves_counts_both_processes(cluster):
    campaign, gm = cluster.front.campaign("gm")
    # Two moves are left in each minute, since a slow machine could never use up a whole one.
    cluster.front.shell(
        "import time; from django.core.cache import cache; from campaigns import limits;"
        f"pk, now = User.objects.get(username='{gm.name}').pk, int(time.time() // 60);"
        "keys = map(f'moves:{pk}:{{}}'.format, range(now, now + 10));"
        "cache.set_many(dict.fromkeys(keys, limits.MOVES_A_MINUTE - 2), 600)"
    )
    ends = [directly(gm, site) for site in cluster.both]
    refused = [end.post(f"{campaign}join/").status_code == 429 for end in ends * 4]
    # A new minute may begin among them.
    assert refused[:2] == [False, False]
    assert refused.count(False) <= 4


def test_each_timer_and_each_mail_is_taken_by_one_process(cluster):
    campaign, gm, *players = cluster.front.campaign("gm", *["player"] * 8)
    knights = knights_of(gm, campaign, "A", "B")
    tournament = gm.move(f"{campaign}tournaments/new/", name="T", format="single", knights=knights)
    gm.move(f"{tournament}start/")
    joust = f"/jousts/{gm.json(tournament)['jousts'][0]['id']}/"
    for side in (0, 1):
        players[side].move(f"{joust}bets/", side=side, stake=10)
    gm.move(f"{tournament}pace/", pace=1)
    all_at_once([lambda one=one: one.move("/accounts/logout/") for one in players[2:]])
    all_at_once(
        [
            lambda one=one: one.move("/accounts/password/reset/", email=f"{one.name}@example.org")
            for one in players[2:]
        ]
    )

    eventually(lambda: gm.json(tournament)["champion"])
    passes = gm.json(joust)["passes"]
    assert len({card for one in passes for card in one["cards"]}) == 2 * len(passes) >= 6
    purses = sorted(amounts(player, campaign) for player in players[:2])
    assert purses == [["+100", "-10"], ["+100", "-10", "+20"]]
    # One confirms the address that they signed up with, and one resets their password.
    eventually(lambda: all(len(cluster.mail.to(one.name)) >= 2 for one in players[2:]))
    for one in players[2:]:
        subjects = Counter(message["Subject"] for message in cluster.mail.to(one.name))
        assert list(subjects.values()) == [1, 1]


@pytest.fixture
def traffic(cluster):
    campaign, gm, *writers = cluster.front.campaign("gm", *["writer"] * 3)
    readers = [directly(cluster.front.visitor(), site) for site in cluster.both]
    return Traffic(gm.start_game(campaign), writers, readers, pause=0.3)


def test_play_goes_on_while_redis_is_down_and_is_relayed_again_afterwards(cluster, traffic):
    with traffic:
        traffic.flows()
        cluster.redis.stop()
        try:
            traffic.flows()
            cluster.front.person("latecomer")
        finally:
            cluster.redis.start()
        traffic.flows()
    assert traffic.resent == 0
    moves_are_relayed(cluster, traffic.writers[0], traffic.game)


def test_a_restart_of_postgresql_loses_nothing(cluster, postgres, traffic):
    writer = traffic.writers[0]
    with traffic:
        traffic.flows()
        postgres.stop()
        try:
            health, post = all_at_once(
                [
                    lambda: writer.get("/healthz"),
                    lambda: writer.post(f"{traffic.game}remarks/", text="Keep these words."),
                ]
            )
        finally:
            postgres.start()
        traffic.flows()
    assert (health.status_code, post.status_code) == (503, 503)
    assert "Keep these words." in post.text


def test_one_process_can_be_restarted_while_the_other_serves(cluster, traffic):
    with traffic:
        traffic.flows()
        cluster.both[0].stop()
        before = len(traffic.acknowledged)
        eventually(lambda: len(traffic.acknowledged) > before + 3)
        cluster.both[0].start()
        traffic.flows()


def test_the_proxy_answers_as_soon_as_the_processes_are_back(cluster):
    visitor = cluster.front.visitor()
    all_at_once([site.stop for site in cluster.both])
    try:
        assert visitor.get("/healthz").status_code == 502
    finally:
        all_at_once([site.start for site in cluster.both])
    assert visitor.get("/healthz").status_code == 200


def test_a_restore_is_refused_while_any_process_serves(cluster, tmp_path):
    assert cluster.front.run("backup", tmp_path / "copy").returncode == 0
    assert "The site is running" in one_line(cluster.front.run("restore", tmp_path / "copy"))
