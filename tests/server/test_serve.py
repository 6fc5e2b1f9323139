import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.pages import soup, words
from tests.peers import eventually
from tests.site import Site, run_command


def one_line(result):
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_a_first_start_makes_the_key_the_sample_and_the_static_files(site):
    visitor = site.visitor()
    assert "createsuperuser" in site.output()
    assert stat.S_IMODE((site.data_dir / "secret-key").stat().st_mode) == 0o600
    page = visitor.get("/c/picardy-1370/")
    assert words(page, "h1") == "Picardy, 1370"
    stylesheet = visitor.get(soup(page).select_one("[rel=stylesheet]")["href"])
    assert "immutable" in stylesheet.headers["Cache-Control"]


def test_a_restart_keeps_accounts_and_sign_ins_and_adds_no_sample(tmp_path):
    with Site(tmp_path, "--no-sample") as first:
        assert "Picardy" not in first.visitor().get("/").text
        _, gm = first.campaign("gm")
        first.shell("User.objects.update(is_superuser=True)")
    assert (first.process.returncode, len(first.output().splitlines())) == (0, 3)
    with Site(tmp_path, port=first.port) as second:
        assert "createsuperuser" not in second.output()
        assert words(gm.get("/"), "h1, h3") == "Your campaigns Picardy"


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
    assert (site.process.returncode, len(site.output().splitlines())) == (0, 3), site.output()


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
        ("TILTYARD_URL", "games.example.org"),
        ("TILTYARD_URL", "https://example.org/games"),
        ("TILTYARD_EMAIL_URL", "pigeon://user:hunter2@loft"),
        ("TILTYARD_EMAIL_URL", "smtp://user:hunter2@mail:many"),
        ("TILTYARD_DATABASE_URL", "postgres://user:hunter2@db/tiltyard"),
        ("TILTYARD_DEBUG", "perhaps"),
        ("TILTYARD_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    line = one_line(run_command(tmp_path, "serve", "--port", "0", **{name: value}))
    assert name in line
    assert "hunter2" not in line


def test_a_bad_port_or_a_broken_database_gets_one_line(tmp_path):
    assert "--port must be a number" in one_line(run_command(tmp_path, "serve", "--port", "99999"))
    (tmp_path / "tiltyard.sqlite3").write_text("Not a database at all, " * 20)
    assert "cannot be used" in one_line(run_command(tmp_path, "serve", "--port", "0"))


def test_a_body_over_2_mb_or_of_unknown_length_is_refused(site):
    http = site.visitor().http
    assert http.post("/", content=b"x" * (2 * 1024 * 1024 + 1)).status_code == 413
    assert http.post("/", content=iter([b"x"])).status_code == 411


def test_an_unknown_host_is_told_what_to_set(site):
    page = site.visitor().get("/", headers={"Host": "games.example.org"})
    assert (page.status_code, "TILTYARD_URL" in page.text) == (400, True)
