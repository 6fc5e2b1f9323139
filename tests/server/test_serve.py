import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import ifaddr
import pytest

from config.server.addresses import addresses_for_others, allow_host
from tests.pages import soup, words
from tests.peers import Discord, MailServer, eventually
from tests.server.traffic import next_update
from tests.site import Site, is_private, needs_sigterm, one_line, run_command


def test_a_first_start_makes_the_key_the_sample_and_the_static_files(site):
    visitor = site.visitor()
    assert "createsuperuser" in site.output()
    assert is_private(site.data_dir / "secret-key")
    page = visitor.get("/c/picardy-1370/")
    assert words(page, "h1") == "Picardy, 1370"
    stylesheet = visitor.get(soup(page).select_one("[rel=stylesheet]")["href"])
    assert "immutable" in stylesheet.headers["Cache-Control"]


@needs_sigterm
def test_a_restart_keeps_accounts_and_sign_ins_and_adds_no_sample(own_site):
    assert "Picardy" not in own_site.visitor().get("/").text
    _, gm = own_site.campaign("gm")
    own_site.shell("User.objects.update(is_superuser=True)")
    own_site.stop()
    assert (own_site.process.returncode, len(own_site.said())) == (0, 3)
    own_site.start()
    assert own_site.output().count("createsuperuser") == 1
    assert words(gm.get("/"), "h1, h3") == "Your campaigns Picardy"


@needs_sigterm
def test_a_stop_lets_a_request_in_flight_finish_and_closes_sockets_quietly(tmp_path):
    with Site(tmp_path, "--no-sample") as site, ThreadPoolExecutor() as pool:
        campaign, gm = site.campaign("gm")
        game = gm.start_game(campaign)
        with gm.socket(game), closing(sqlite3.connect(site.data_dir / "tiltyard.sqlite3")) as lock:
            lock.execute("BEGIN IMMEDIATE")
            remark = pool.submit(gm.post, f"{game}remarks/", text="Last words.")
            time.sleep(2)
            site.process.terminate()
            time.sleep(0.5)
            lock.rollback()
            assert remark.result().status_code == 302
            site.process.wait(20)
    assert (site.process.returncode, len(site.said())) == (0, 3), site.output()


def test_mail_goes_to_the_console(site):
    person = site.person("forgetful")
    person.move("/accounts/password/reset/", email=f"{person.name}@example.org")
    eventually(lambda: f"{site.url}/accounts/password/reset/key/" in site.output())


def test_a_taken_port_gets_one_line(site, tmp_path):
    line = one_line(run_command(tmp_path, "serve", "--port", str(site.port)))
    assert f"Port {site.port} on 127.0.0.1 is already in use" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "games.example.org"),
        ("URL", "https://example.org/games"),
        ("EMAIL_URL", "pigeon://user:hunter2@loft"),
        ("EMAIL_URL", "smtp://user:hunter2@mail:many"),
        ("EMAIL_URL", "smtp://127.0.0.1:1/hunter2@127.0.0.1:1"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1:1/tiltyard"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:1/tiltyard"),
        ("REDIS_URL", "memcached://:hunter2@127.0.0.1:1"),
        ("PROXIES", "one"),
        ("DEBUG", "perhaps"),
        ("DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    line = one_line(run_command(tmp_path, "serve", "--port", "0", **{name: value}))
    assert f"TILTYARD_{name}" in line
    assert "hunter2" not in line


def test_a_bad_port_or_a_broken_database_gets_one_line(tmp_path):
    assert "--port must be a number" in one_line(run_command(tmp_path, "serve", "--port", "99999"))
    (tmp_path / "tiltyard.sqlite3").write_text("Not a database at all, " * 20, encoding="utf-8")
    assert "cannot be used" in one_line(run_command(tmp_path, "serve", "--port", "0"))


def test_an_unknown_host_is_told_what_to_set(site):
    page = site.visitor().get("/", headers={"Host": "games.example.org"})
    assert (page.status_code, "TILTYARD_URL" in page.text) == (400, True)


def test_a_second_server_on_one_sqlite_database_is_told_why_not(tmp_path):
    with Site(tmp_path, "--no-sample") as site:
        line = one_line(site.run("serve", "--port", "0"))
        assert site.visitor().get("/healthz").text == "ok"
    assert "one server at a time" in line
    assert "TILTYARD_DATABASE_URL" in line


def test_an_https_address_is_all_that_djangos_deployment_check_needs(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert run_command(tmp_path, *check).returncode == 1
    assert "no issues (0 silenced)" in run_command(tmp_path, *check, URL="https://a.example").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on 127.0.0.2 unasked.")
def test_a_whole_game_works_at_the_address_given_to_host(tmp_path):
    with Site(tmp_path, "--no-sample", "--host", "127.0.0.2") as site:
        campaign, gm = site.campaign("gm")
        game = gm.start_game(campaign)
        with gm.socket(game, since=1) as socket:
            gm.act(game, "From a phone.")
            assert "From a phone." in next_update(socket)
    assert site.url.startswith("http://127.0.0.2:")


def test_a_server_on_every_address_names_the_home_networks_first(monkeypatch):
    ips = [
        ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "169.254.0.9", "192.168.1.7")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    assert addresses_for_others("0.0.0.0") == ["192.168.1.7", "172.17.0.1"]
    assert addresses_for_others("127.0.0.1") == []


def test_a_dialled_address_is_allowed_as_a_browser_writes_it(settings):
    settings.ALLOWED_HOSTS = []
    for dialled in ("::ffff:192.168.1.7", "192.168.1.7", "fd00::7"):
        allow_host(dialled)
    assert settings.ALLOWED_HOSTS == ["192.168.1.7", "[fd00::7]"]


def test_every_kind_of_answer_carries_the_content_security_policy(site):
    visitor = site.visitor()
    stylesheet = soup(visitor.get("/")).select_one("[rel=stylesheet]")["href"]
    paths = ["/", "/accounts/login/", "/gm/", "/nowhere/", "/games/1.json", "/healthz", stylesheet]
    for answer in [*map(visitor.get, paths), visitor.get("/", headers={"Host": "a.example"})]:
        policy = answer.headers["Content-Security-Policy"]
        assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)


def test_mail_and_announcements_leave_a_running_site_after_an_outage(tmp_path):
    mail = MailServer()
    site = Site(tmp_path, "--no-sample", EMAIL_URL=mail.url, MAIL_DELAY=0)
    with site, Discord() as discord:
        campaign, gm, odo = site.campaign("gm", "odo")
        site.shell(f"SiteSettings.objects.create(webhook_origins='{discord.origin}')")
        gm.move(f"{campaign}discord/", url=discord.url)
        discord.mishaps.append((429, {"retry_after": 0.5}, {}))
        game = gm.start_game(campaign)
        odo.act(game, "It rains.")
        eventually(lambda: any("It rains." in text for text in discord.said))
        eventually(lambda: "ail" in site.output().split("createsuperuser")[1])
        with mail:
            # The other is the confirmation of the GM's address, and either may come first.
            eventually(lambda: len(mail.to(gm.name)) >= 2)
    links = sorted(f"{site.url}{game}" in message.get_content() for message in mail.to(gm.name))
    assert links == [False, True]
