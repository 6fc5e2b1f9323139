"""With no room for another move, people can still read, and the host is told."""

import sys
from datetime import timedelta

import psycopg
import pytest
import time_machine
from django.db import OperationalError, connection
from django.utils import timezone

from campaigns.hosting import disk
from tests.site import Site


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_pages_are_read_and_healthz_tells_until_there_is_room_again(tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with Site(tmp_path, "--no-sample") as site:
        campaign, gm, odo = site.campaign("gm", "odo")
        game = gm.start_game(campaign)
        # The host's next view of the thread is noted, so that this is not mailed.
        odo.move(f"{odo.act(game, 'It rains.')}ask-veto/", note="Too wet.")
        prlimit(site.process.pid, RLIMIT_FSIZE, (64 * 1024, RLIM_INFINITY))
        health = odo.get("/healthz")
        assert (health.status_code, "disk is full" in health.text) == (503, True)
        for _ in range(5):
            refused = odo.post(f"{game}remarks/", text="Unsaved words.")
            assert (refused.status_code, "Unsaved words." in refused.text) == (503, True)
        assert "It rains." in gm.get(game).text
        assert gm.post("/waiting/", showing=game).status_code == 200
        prlimit(site.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert odo.get("/healthz").text == "ok"
        for _ in range(5):
            odo.move(f"{game}remarks/", text="Saved.")
    assert ("disk is full" in site.output(), "was not recorded" in site.output()) == (True, True)
    assert "Traceback" not in site.output()


def test_postgresqls_disk_counts_as_full_for_a_while_after_it_says_so(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    for cause, trouble in [(psycopg.errors.AdminShutdown, False), (psycopg.errors.DiskFull, True)]:
        with disk.bookkeeping():
            raise OperationalError from cause()
        assert bool(disk.disk_trouble()) == trouble
    with time_machine.travel(timezone.now() + timedelta(seconds=disk.REMEMBERED_SECONDS + 1)):
        assert disk.disk_trouble() == ""
