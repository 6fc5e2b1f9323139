"""One real process, ill-treated."""

import re
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from tests.peers import eventually
from tests.server.traffic import Traffic, watching
from tests.site import all_at_once, needs_sigterm

MEGABYTE = 1024 * 1024


@pytest.fixture
def traffic(own_site):
    campaign, gm, *writers = own_site.campaign("gm", *["writer"] * 4)
    return Traffic(gm.start_game(campaign), writers, [own_site.visitor()], pause=0.02)


def test_five_kills_in_a_burst_of_posts_lose_and_double_nothing(own_site, traffic):
    chance = Random(1370)
    with traffic:
        for _ in range(5):
            traffic.flows()
            time.sleep(chance.random() / 10)
            own_site.kill()
            own_site.start()
        traffic.flows()
    assert traffic.resent >= 5


@needs_sigterm
def test_a_stop_in_a_burst_of_posts_is_quiet_and_loses_nothing(own_site, traffic):
    with traffic:
        traffic.flows()
        own_site.stop()
        assert (own_site.process.returncode, len(own_site.said())) == (0, 3)
        own_site.start()
        traffic.flows()


def test_50_writers_at_once_meet_no_error(own_site):
    campaign, gm, *writers = own_site.campaign("gm", *["writer"] * 50)
    game = gm.start_game(campaign)

    def write(writer):
        remarks = [writer.post(f"{game}remarks/", text=f"Aside {n}.") for n in range(2)]
        action = writer.post(f"{game}actions/", text=writer.name, focus="Anselm")
        return {answer.status_code for answer in [*remarks, action]}

    assert all_at_once([lambda one=one: write(one) for one in writers]) == [{302}] * 50
    after = gm.json(game)
    assert {action["text"] for action in after["actions"]} == {one.name for one in writers}
    assert after["version"] == 1 + 150


def deaf_socket(site, game):
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", site.port))
    deaf.sendall(
        f"GET /ws{game}?since=1 HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
        "\r\n".encode()
    )
    assert deaf.recv(12) == b"HTTP/1.1 101"
    return deaf


def is_cut_off(deaf):
    return deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) != 0


def test_ten_sockets_that_stop_reading_are_dropped_and_hold_nobody_up(own_site):
    campaign, *authors = own_site.campaign("gm", "odo")
    game = authors[0].start_game(campaign)
    with ExitStack() as stack:
        deaf = [stack.enter_context(deaf_socket(own_site, game)) for _ in range(10)]
        reader = stack.enter_context(own_site.visitor().socket(game, since=1))
        assert watching(reader) == 11
        # Each is 50 KB once escaped. The system's own buffers take the first few megabytes.
        for number in range(200):
            text = f"Post{number}" + "&" * 9_990
            authors[number % 2].move(f"{game}actions/", text=text, focus="Anselm")
            while f"Post{number}&" not in reader.recv(timeout=30):
                pass
            if not (deaf := [one for one in deaf if not is_cut_off(one)]):
                break
        assert deaf == []
        eventually(lambda: watching(reader) == 1)


def peak_memory(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text(encoding="utf-8")
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the server's memory from /proc.")
def test_a_100_mb_upload_plain_or_chunked_is_refused_with_memory_flat(own_site):
    http = own_site.visitor().http
    http.get("/nowhere/")
    before = peak_memory(own_site)
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    for length, status, reason in [
        ({"Content-Length": str(100 * MEGABYTE)}, 413, "at most 2 MB"),
        ({}, 411, "Content-Length"),
    ]:
        body = (b"x" * MEGABYTE for _ in range(100))
        answer = http.post("/nowhere/", content=body, headers=form | length)
        assert (answer.status_code, reason in answer.text) == (status, True)
    assert peak_memory(own_site) - before < 5 * MEGABYTE
    assert http.post("/healthz", content=b"x" * (2 * MEGABYTE + 1)).status_code == 413
    assert http.post("/healthz", content=b"x" * (2 * MEGABYTE)).status_code == 403
