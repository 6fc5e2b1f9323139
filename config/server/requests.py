from io import BytesIO
from typing import IO, Any
from weakref import WeakSet

from daphne.http_protocol import WebRequest

from campaigns import limits
from campaigns.costly import Cost
from config.lanes import cost_of
from config.server import capacity
from config.server.addresses import answer_to
from config.server.handshakes import requests_in_flight

_arriving = WeakSet[IO[bytes]]()


def _count_arriving() -> int:
    return sum(not file.closed for file in _arriving)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body from its headers alone, since daphne would otherwise read all of it first."""

    refused = False
    long_body: IO[bytes] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted's own pass would hold every upload in memory again.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        size = length or 0
        upload = self._upload() if size > limits.REQUEST_BYTES else None
        is_busy = size > limits.UPLOAD_BYTES and _count_arriving() >= limits.ARCHIVES_ARRIVING
        is_taken = upload and size <= upload.most_bytes and not is_busy
        # Twisted keeps a long body in a temporary file.
        super().gotLength(length if is_taken else 0)
        if is_taken:
            self.long_body = self.content
            if size > limits.UPLOAD_BYTES:
                _arriving.add(self.content)
        elif upload and size <= upload.most_bytes:
            self.refuse("503 Service Unavailable", "Other archives are arriving. Try again soon.")
        elif upload:
            self.refuse("413 Content Too Large", upload.too_large)
        elif length is None:
            self.refuse("411 Length Required", "A request body needs a Content-Length header.")
        elif length > limits.REQUEST_BYTES:
            self.refuse("413 Content Too Large", "A request can hold at most 2 MB.")

    def _upload(self) -> Cost | None:
        """Only the channel knows the address before the body has come."""
        path = self.channel._path.decode("latin-1").partition("?")[0]
        cost = cost_of(path, self.channel._command.decode("latin-1"))
        return cost if cost and cost.is_upload else None

    def refuse(self, status: str, reason: str) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        self.channel.transport.write(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            "Content-Security-Policy: default-src 'none'\r\n"
            f"Content-Length: {len(reason)}\r\n\r\n{reason}".encode()
        )

    def handleContentChunk(self, data: bytes) -> None:
        # A refused body is read and dropped: hanging up on it would lose the answer as well.
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        is_socket = self.requestHeaders.hasHeader(b"Upgrade")
        share = capacity.LIVE_PAGES if is_socket else capacity.REQUESTS
        if not self.refused and capacity.turns_away(share):
            self.refuse("503 Service Unavailable", capacity.FULL)
        if self.refused:
            self.channel.loseConnection()
            return
        # A server on 0.0.0.0 learns its own addresses as they are dialled.
        answer_to(self.host.host)
        connection = self.transport
        if not is_socket:
            requests_in_flight.add(self)
            self.notifyFinish().addBoth(lambda _: requests_in_flight.discard(self))
        if body := self.long_body:
            # Daphne would queue all of it in memory. Its lane reads the file, and closes it.
            body.seek(0)
            self.content = BytesIO()
        super().process()
        if self.transport is None:
            # It has become a socket. Daphne leaves the HTTP channel attached, where it would
            # hold this request in memory, and stop reading whenever a frame has to wait.
            connection.unregisterProducer()
            self.content.close()

    def handle_reply(self, message: dict[str, Any]) -> None:
        is_start = self.channel and message["type"] == "http.response.start"
        if is_start and (self.server.is_draining or capacity.is_past(capacity.IDLE_CONNECTIONS)):
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().handle_reply(message)
