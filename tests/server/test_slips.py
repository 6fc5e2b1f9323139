"""What a host gets for a slip at the command line: one line that says what to put right."""

import re
import sys
from importlib.metadata import version
from types import SimpleNamespace

import psycopg
import pytest

from config import environment
from config.management.commands import restore
from config.storage import state
from tests.daemons import new_database
from tests.factories import PASSWORD, UserFactory
from tests.peers import spare_port
from tests.site import Site, one_line, run_command


def test_the_version_is_tiltyards_own(tmp_path):
    assert run_command(tmp_path, "--version").stdout == f"{version('tiltyard')}\n"


def test_a_misspelt_setting_is_pointed_out_and_a_containers_own_is_not(tmp_path):
    strays = {"DATABSE_URL": "postgres://", "PROXY": 1, "SERVICE_HOST": "web", "PORT": 80}
    assert run_command(tmp_path, "check", **strays).stderr.splitlines() == [
        f"TILTYARD_{given} is not a setting, and is ignored. Did you mean TILTYARD_{meant}?"
        for given, meant in [("DATABSE_URL", "DATABASE_URL"), ("PROXY", "PROXIES")]
    ]


@pytest.mark.parametrize("password", ["a#b", "a/b", "a?b", "a[b", "12/b", "12?b", "12#b"])
def test_bare_punctuation_in_a_password_is_refused_and_never_misread(monkeypatch, password):
    monkeypatch.setenv("TILTYARD_EMAIL_URL", f"smtp+tls://me@example.org:{password}@mail:587")
    with pytest.raises(environment.BadSetting, match="percent-encoded"):
        environment.mail()


def test_an_encoded_password_and_a_socket_are_read_as_the_manual_gives_them(monkeypatch, tmp_path):
    monkeypatch.setenv("TILTYARD_EMAIL_URL", "smtp+tls://me@example.org:12%2Fb%23@mail:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "12/b#")
    monkeypatch.setenv("TILTYARD_DATABASE_URL", "postgres:///tiltyard?host=/run/postgresql")
    database = environment.database(tmp_path)
    assert (database["NAME"], database["OPTIONS"]["host"]) == ("tiltyard", "/run/postgresql")


def test_a_sockets_folder_may_be_percent_encoded_as_postgresql_allows(monkeypatch, tmp_path):
    monkeypatch.setenv("TILTYARD_DATABASE_URL", "postgres://me@%2Frun%2FPostgres:5433/tiltyard")
    database = environment.database(tmp_path)
    assert (database["HOST"], database["PORT"]) == ("/run/Postgres", 5433)


def test_a_command_before_the_first_start_says_what_comes_first(tmp_path):
    assert "needs `tiltyard serve` first" in one_line(run_command(tmp_path, "sample"))


def test_a_test_mail_that_finds_no_server_names_the_setting(tmp_path):
    nobody = f"smtp://127.0.0.1:{spare_port()}"
    result = run_command(tmp_path, "sendtestemail", "odo@example.org", EMAIL_URL=nobody)
    assert "TILTYARD_EMAIL_URL did not take the message" in one_line(result)


def test_a_postgresql_database_must_be_in_utf8_and_its_users_own(postgres, tmp_path):
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute("CREATE ROLE lodger LOGIN")
        server.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    for url, reason in {
        new_database(postgres.url).replace("tiltyard@", "lodger@"): "must own it",
        f"{postgres.url.removesuffix('postgres')}latin": "encoded in LATIN1",
    }.items():
        assert reason in one_line(run_command(tmp_path, "serve", "--port", "0", DATABASE_URL=url))


def test_a_second_server_without_redis_is_warned(postgres, tmp_path):
    with Site(tmp_path / "first", "--no-sample", postgres_url=postgres.url) as first:
        first.visitor().get("/healthz")
        with Site(tmp_path / "second", "--no-sample", **first.settings) as second:
            warned = ["TILTYARD_REDIS_URL" in site.output() for site in (first, second)]
    assert warned == [False, True]


def test_a_database_that_another_user_owns_is_not_served(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (database := tmp_path / "tiltyard.sqlite3").touch()
    monkeypatch.setattr(state, "sqlite_path", lambda: database)
    monkeypatch.setattr(state, "is_sqlite", lambda: True)
    # Root, who may be running this, can write to any file.
    monkeypatch.setattr("os.access", lambda path, mode: False)
    file, folder = re.escape(str(database)), re.escape(str(tmp_path))
    with (
        pytest.raises(SystemExit, match=f"{file} cannot be used.*must own all of {folder}"),
        state.stopping_with_one_line(),
        state.sole_use_of_sqlite("It is in use."),
    ):
        pass


@pytest.mark.parametrize("keys", [EOFError, KeyboardInterrupt])
def test_breaking_off_the_question_of_a_restore_is_a_no(monkeypatch, keys):
    def break_off(question):
        raise keys

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", break_off)
    assert not restore._is_confirmed()


def test_counting_too_many_proxies_is_logged_and_people_still_sign_in(db, client, settings, caplog):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    sent = {"login": UserFactory().username, "password": PASSWORD}
    answer = client.post("/accounts/login/", sent, headers={"X-Forwarded-For": "127.0.0.1"})
    assert (answer.status_code, "TILTYARD_PROXIES" in caplog.text) == (302, True)
