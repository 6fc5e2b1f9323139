import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect


def token_of(person, **sent):
    page = person.post("/profile/tokens/new/", **{"name": "Bot", "scope": "read"} | sent)
    return re.search(r"tty_\w+", page.text)[0]


def test_a_socket_takes_a_token_and_loses_it_when_it_is_revoked(site):
    campaign, maud, odo = site.campaign("maud", "odo", visibility="private")
    game, token = maud.start_game(campaign), token_of(odo)
    address = f"{site.url.replace('http', 'ws')}/ws{game}?since={maud.json(game)['version']}"
    elsewhere = odo.move("/campaigns/new/", name="Artois", visibility="open").split("/")[2]
    for wrong in ("tty_wrong", token_of(odo, campaign=elsewhere)):
        with pytest.raises(InvalidStatus):
            connect(f"{address}&token={wrong}", proxy=None)
    with (
        connect(
            address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None
        ) as bot,
        connect(
            f"{address}&token={token}", origin="https://overlay.example", proxy=None
        ) as overlay,
    ):
        maud.act(game, "It rains.")
        for socket in (bot, overlay):
            assert any("It rains." in frame for frame in iter(lambda s=socket: s.recv(10), None))
        odo.move(
            re.findall(r'href="(/profile/tokens/\d+/revoke/)', odo.get("/profile/tokens/").text)[-1]
        )
        maud.move(f"{game}remarks/", text="MARKER")
        with pytest.raises(ConnectionClosed, match="4403"):
            next(frame for frame in iter(lambda: bot.recv(10), None) if "MARKER" in frame)
