"""What loading the site does to a process, and what it leaves for a server to start."""

import subprocess
import sys
from pathlib import Path

from django.http.request import validate_host

from campaigns.hosting.listening import AllowedHosts, listening
from campaigns.notices.outbox import full_address
from config.server.addresses import answer_to
from tests.site import run_command, variables

# Daphne's own command, with a report on either side of its start. No request is ever sent.
UNDER_DAPHNE = """
import os, sys, threading
from daphne.cli import CommandLineInterface
import config.asgi
from twisted.internet import reactor

def report():
    print(*sorted(one.name for one in threading.enumerate()), file=sys.__stdout__, flush=True)

report()
reactor.callLater(0, lambda: (report(), os._exit(0)))
CommandLineInterface().run(["--bind", "127.0.0.1", "--port", "0", "config.asgi:application"])
"""


def test_the_clocks_start_with_the_server_and_not_on_import(tmp_path):
    result = subprocess.run(
        [sys.executable, "-c", UNDER_DAPHNE],
        env=variables(tmp_path, {}) | {"DJANGO_SETTINGS_MODULE": "config.settings"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    imported, running = result.stdout.splitlines()
    assert imported == "MainThread"
    assert {"clock", "mail", "webhooks"} <= set(running.split())


def test_only_the_commands_that_serve_load_twisted(tmp_path):
    loaded = "import sys; print('twisted' in sys.modules)"
    assert run_command(tmp_path, "shell", "--verbosity=0", "-c", loaded).stdout == "False\n"
    assert "--noasgi" in run_command(tmp_path, "runserver", "--help").stdout


def test_what_a_server_learns_of_itself_changes_no_setting(settings, monkeypatch):
    monkeypatch.setattr(listening, "hosts", [])
    monkeypatch.setattr(listening, "url", "http://192.168.1.7:9000")
    settings.ALLOWED_HOSTS = AllowedHosts(["localhost"])
    assert not validate_host("192.168.1.7", settings.ALLOWED_HOSTS)

    answer_to("::ffff:192.168.1.7")

    assert validate_host("192.168.1.7", settings.ALLOWED_HOSTS)
    assert "192.168.1.7" in settings.ALLOWED_HOSTS
    assert settings.ALLOWED_HOSTS == ["localhost"]
    assert full_address("/games/1/") == "http://192.168.1.7:9000/games/1/"
