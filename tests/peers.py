"""A real SMTP server and a stand-in for Discord, each on a spare loopback port."""

import json
import socket
import sys
import threading
import time
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from aiosmtpd.controller import Controller

_reservations = []


def spare_port():
    """Linux keeps it from other tests, even while its server is stopped. Nothing listens on it."""
    probe = socket.socket()
    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
    if sys.platform == "linux":
        _reservations.append(probe)
    else:
        probe.close()
    return port


def eventually(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


class MailServer:
    def __init__(self, **options):
        self.port, self.options = spare_port(), options
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        # An address, and the reply that refuses it.
        self.refusals = {}
        # What it says to the end of DATA.
        self.verdict = "250 OK"

    def __enter__(self):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, ready_timeout=30, **self.options
        )
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.verdict.startswith("250"):
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.verdict

    def to(self, name):
        return [message for message in self.messages if message["To"] == f"{name}@example.org"]


class Call(NamedTuple):
    method: str
    path: str
    body: dict
    agent: str


class Discord(ThreadingHTTPServer):
    """It keeps a channel, and refuses a message over 2,000 characters as Discord does."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/api/webhooks/1/secret"
        self.calls, self.channel = [], {}
        # Status, body and headers to answer with, before it works normally again.
        self.mishaps = []
        self.headers = {}
        self.is_forum = self.is_archived = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def said(self):
        return list(self.channel.values())

    def answer(self, call):
        self.calls.append(call)
        if self.mishaps:
            return self.mishaps.pop(0)
        if len(call.body.get("content", "").encode("utf-16-le")) > 4000:
            return 400, {"code": 50035}, {}
        if self.is_forum and "thread_id=" not in call.path:
            return 400, {"code": 220001}, {}
        if self.is_archived and call.method != "POST":
            return 400, {"code": 50083}, {}
        self.is_archived = False
        path = call.path.partition("?")[0]
        name = str(len(self.calls)) if call.method == "POST" else path.rsplit("/", 1)[1]
        if call.method != "POST" and name not in self.channel:
            return 404, {"code": 10008}, {}
        if call.method == "DELETE":
            del self.channel[name]
            return 204, None, self.headers
        self.channel[name] = call.body["content"]
        return 200, {"id": name}, self.headers


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(self.command, self.path, json.loads(sent or "{}"), self.headers["User-Agent"])
        status, body, headers = self.server.answer(call)
        content = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_PATCH = do_DELETE = do_POST

    def log_message(self, *args):
        pass
