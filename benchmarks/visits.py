"""Single requests by someone who is signed in, from a client that adds little to their time."""

import gzip
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.servers import Server

CSRF_TOKEN = "a" * 32


def browser_headers(session_key: str) -> dict[str, str]:
    cookies = f"sessionid={session_key}; csrftoken={CSRF_TOKEN}; reports_reading=1"
    return {"Cookie": cookies, "Accept-Encoding": "gzip"}


def htmx_headers(server: Server, page: str) -> dict[str, str]:
    here = f"http://127.0.0.1:{server.port}{page}"
    return {"HX-Request": "true", "HX-Current-URL": here, "X-CSRFToken": CSRF_TOKEN}


class Visit(NamedTuple):
    seconds: float
    # All that the server's processor did meanwhile, which busy cores disturb less.
    work: float
    html: str


def read(server: Server, session_key: str, path: str) -> Visit:
    return _ask(server, "GET", path, None, browser_headers(session_key), 200)


def move(server: Server, session_key: str, page: str, path: str, **fields: object) -> Visit:
    """As a form on that live page sends it."""
    headers = browser_headers(session_key) | htmx_headers(server, page)
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    return _ask(server, "POST", path, urlencode(fields | {"key": uuid4().hex}), headers, 204)


def _ask(
    server: Server, method: str, path: str, body: str | None, headers: dict[str, str], status: int
) -> Visit:
    start, worked = time.monotonic(), server.work()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        content = answer.read()
        took, work = time.monotonic() - start, server.work() - worked
    if answer.getheader("Content-Encoding") == "gzip":
        content = gzip.decompress(content)
    if answer.status != status:
        raise RuntimeError(f"{path} answered {answer.status}: {content[:500]!r}")
    return Visit(took, work, content.decode())
