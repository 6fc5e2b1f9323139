"""A stand-in for a push service and the browsers behind it, on a spare loopback port.

It reads messages by RFC 8291 and RFC 8292 themselves, sharing no code with what wrote them.
"""

import json
import re
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _data(text):
    return urlsafe_b64decode(text + "==")


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def claims_of(authorization):
    """With the key that signed them, as `k`. It raises if the signature is wrong."""
    signed, mark, key = re.fullmatch(r"vapid t=(.+)\.(.+), ?k=(.+)", authorization).groups()
    halves = int.from_bytes(_data(mark)[:32]), int.from_bytes(_data(mark)[32:])
    _key_at(_data(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    return json.loads(_data(signed.split(".")[1])) | {"k": key}


class Subscription:
    def __init__(self, under):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.endpoint = f"{under}/{secrets.token_hex(8)}"
        keys = {"p256dh": _text(self.point), "auth": _text(self.auth)}
        self.form = {"name": "A phone", "endpoint": self.endpoint, **keys}
        self.messages, self.headers = [], []
        # Status and headers to answer with, before it works normally again.
        self.mishaps = []
        self.is_asked, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()

    def read(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _key_at(sender))
        info = b"WebPush: info\0" + self.point + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])

    def answer(self, headers, body):
        self.headers.append(headers)
        self.is_asked.set()
        self.may_answer.wait(60)
        if self.mishaps:
            return self.mishaps.pop(0)
        if len(body) > 4096:
            return 413, {}
        claims_of(headers["Authorization"])
        self.messages.append(self.read(body))
        return 201, {}

    def heard(self):
        """The first line of each message since it was last asked."""
        messages, self.messages = self.messages, []
        return [message["body"].partition("\n")[0] for message in messages]


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Inbox)
        self.origin, self.subscriptions = f"http://127.0.0.1:{self.server_port}", {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        for subscription in self.subscriptions.values():
            subscription.may_answer.set()
        self.shutdown()
        self.server_close()

    def subscribe(self, service="one"):
        """tests/site_settings.py names the services."""
        subscription = Subscription(f"{self.origin}/{service}")
        self.subscriptions[subscription.endpoint] = subscription
        return subscription


class _Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        subscription = self.server.subscriptions[self.server.origin + self.path]
        status, headers = subscription.answer(self.headers, body)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass
