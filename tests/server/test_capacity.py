import socket
from contextlib import ExitStack, suppress

import httpx

from tests.peers import eventually
from tests.server.traffic import next_update
from tests.site import Site

UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
)


def answer_to(connection, path, headers=""):
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode())
    return connection.recv(4096).decode("latin1")


def is_healthy(person):
    with suppress(httpx.TransportError):
        return person.get("/healthz").text == "ok"


def test_on_windows_a_crowd_is_turned_away_before_it_can_stop_the_server(tmp_path):
    with Site(tmp_path, "--no-sample", "--settings=tests.server.windows_settings") as site:
        campaign, gm = site.campaign("gm")
        game = gm.start_game(campaign)
        with gm.socket(game, since=1) as first, ExitStack() as crowd:

            def connect():
                return crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))

            silent = [connect() for _ in range(380)]
            answers = [answer_to(connect(), f"/ws{game}", UPGRADE) for _ in range(30)]
            assert answers[0].startswith("HTTP/1.1 101")
            assert (answers[-1][9:12], "This site is full" in answers[-1]) == ("503", True)
            gm.act(game, "Play goes on.")
            assert "Play goes on." in next_update(first)
            assert "Connection: close" in answer_to(connect(), "/healthz")
            silent += [connect() for _ in range(150)]
            assert silent[-1].recv(1) == b""
            assert "This site is full" in answer_to(silent[0], "/")
        eventually(lambda: is_healthy(gm))
    assert site.output().count("Visitors are being turned away") == 1
    assert "Traceback" not in site.output()
