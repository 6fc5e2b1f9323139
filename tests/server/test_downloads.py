import json
import socket
from contextlib import ExitStack

# More than the system's own buffers hold, so that the server has to wait for its reader.
FILL = """
campaign = Campaign.objects.get(slug="{slug}")
Hook.objects.bulk_create(Hook(campaign=campaign, text="x" * 10_000) for _ in range(800))
"""


def test_downloads_that_nobody_reads_hold_up_no_move_and_keep_their_moment(site):
    path, gm = site.campaign("maud")
    site.shell(FILL.format(slug=path.split("/")[2]))
    cookie = f"sessionid={gm.http.cookies['sessionid']}"
    request = f"GET {path}archive.json HTTP/1.0\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n"
    with ExitStack() as closing:
        readers = []
        for _ in range(5):
            connection = closing.enter_context(
                socket.create_connection(("127.0.0.1", site.port), 60)
            )
            connection.sendall(request.encode())
            readers.append(closing.enter_context(connection.makefile("rb")))
            assert b" 200 " in readers[-1].readline()
        gm.move(f"{path}hooks/new/", text="Wolves.")
        assert len(json.loads(readers[0].read().partition(b"\r\n\r\n")[2])["hooks"]) == 800
    # The other four have now hung up, part of the way through.
    assert gm.get(f"{path}archive.json").json()["hooks"][-1]["text"] == "Wolves."
