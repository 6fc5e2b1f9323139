import struct
from functools import lru_cache

from daphne.ws_protocol import WebSocketProtocol

from campaigns import limits


class PushSocket(WebSocketProtocol):  # type: ignore[misc]
    """Writes one ready frame to thousands of sockets, and drops any that has stopped reading."""

    # Autobahn would copy these from the factory, and lay them out for a log that nobody keeps.
    # That is a quarter of a handshake's cost.
    CONFIG_ATTRS = ()

    def connectionMade(self) -> None:
        for name in WebSocketProtocol.CONFIG_ATTRS:
            setattr(self, name, getattr(self.factory, name))
        super().connectionMade()

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        transport, frame = self.transport, _text_frame(content)
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > limits.UNSENT_BYTES:
            # Its page reconnects and catches up, if it ever wakes.
            transport.abortConnection()
            return
        # Twisted would wait for the socket to be writable, at three system calls instead of one.
        try:
            sent = 0 if unsent else transport.socket.send(frame)
        except OSError:
            # It is full, or gone. Twisted tries again, and finds out which.
            sent = 0
        if sent < len(frame):
            transport.write(frame[sent:])

    def serverAccept(self, subprotocol: str | None = None) -> None:
        super().serverAccept(subprotocol)
        # Autobahn keeps the handshake in several forms, for as long as the socket is open.
        self.http_request_data = self.http_response_data = self.http_headers = None


@lru_cache(maxsize=4)
def _text_frame(text: str) -> bytes:
    """RFC 6455, section 5.2. Daphne offers no compression, so a frame is the same for everyone."""
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", 0x81, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", 0x81, 126, len(payload)) + payload
    return struct.pack("!BBQ", 0x81, 127, len(payload)) + payload
