import asyncio

from twisted.internet.testing import StringTransport
from twisted.web.http import Request

from config.server import handshakes


def test_a_request_overtakes_a_crowds_handshakes_which_then_go_in_by_turns(monkeypatch):
    served = []

    class Noted(Request):
        def process(self):
            served.append(self.path.decode())
            if self.path == b"/ws/3/":
                raise ValueError("One bad handshake must not strand those behind it.")

    def dial(path, end=b"\r\n\r\n"):
        channel = handshakes.QueueingChannel()
        channel.requestFactory = Noted
        channel.makeConnection(StringTransport())
        channel.dataReceived(f"GET {path} HTTP/1.1".encode() + end)
        return channel

    async def arrive():
        crowd = [dial(f"/ws/{number}/") for number in range(30)]
        crowd[20].connectionLost(None)
        dial("/page/")
        dial("/ws/in-pieces/", end=b"\r\n").dataReceived(b"\r\n")
        assert served == ["/page/", "/ws/in-pieces/"]
        served.clear()
        for _ in range(20):
            await asyncio.sleep(0)
        assert crowd[3].transport.disconnected

    asyncio.run(arrive())
    assert served == [f"/ws/{number}/" for number in range(30) if number != 20]

    served.clear()
    monkeypatch.setattr(handshakes, "PAUSE_SECONDS", 3600)
    monkeypatch.setattr(handshakes, "requests_in_flight", {"a post"})
    monkeypatch.setattr(handshakes, "_queue", handshakes.deque())
    asyncio.run(arrive())
    assert len(served) == handshakes.AT_A_TIME
