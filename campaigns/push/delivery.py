"""One message to one push service (RFC 8030)."""

import hashlib
import json
import logging
import time
from email.utils import parseaddr
from functools import cache, lru_cache
from http import HTTPStatus

import httpx
from django.conf import settings
from django.db import close_old_connections
from django.utils.http import parse_http_date_safe

from campaigns.models import Device, PushKey
from campaigns.notices.outbox import TryLater
from campaigns.push.messages import Message
from campaigns.push.subscriptions import service_of
from campaigns.refusal import Refusal
from campaigns.text import whole_number

logger = logging.getLogger(__name__)

HOUR = 60 * 60
TIMEOUT_SECONDS = 10
UNSTATED_WAIT_SECONDS = 60


class Gone(Exception):
    """Nothing can be sent to this subscription again."""


def deliver(device: Device, message: Message) -> str:
    """Returns why the message was refused for good, if it was. Raises `Gone` or `TryLater`."""
    try:
        service_of(device.endpoint)
    except Refusal:
        raise Gone from None
    origin = "/".join(device.endpoint.split("/")[:3])
    headers = {
        "Authorization": _authorization(PushKey.current().secret, origin, int(time.time() // HOUR)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(message.life.total_seconds())),
        "Topic": hashlib.sha256(f"{device.token}{message.page}".encode()).hexdigest()[:32],
        # Any lower, and a dozing phone may not be woken for it.
        "Urgency": "high",
    }
    # PostgreSQL's pool is not to wait on a push service.
    close_old_connections()
    try:
        response = _client().post(
            device.endpoint, content=_sealed(device, message), headers=headers
        )
    except httpx.HTTPError as error:
        # Its own text could hold the address, which is a secret.
        raise TryLater(f"Its push service did not answer ({type(error).__name__}).") from None
    return _problem_in(response)


def _problem_in(response: httpx.Response) -> str:
    status = response.status_code
    if response.is_success:
        return ""
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        seconds = _seconds_in(response.headers.get("Retry-After", ""))
        raise TryLater("Its push service asked for a pause.", seconds)
    if response.is_server_error or status == HTTPStatus.REQUEST_TIMEOUT:
        raise TryLater(f"Its push service answered {status}.")
    logger.warning("%s refused a push: %s %.200r", response.url.host, status, response.text)
    return f"Its push service refused the last notification, with status {status}."


def _seconds_in(retry_after: str) -> float:
    date = parse_http_date_safe(retry_after)
    seconds = date - time.time() if date else whole_number(retry_after)
    return UNSTATED_WAIT_SECONDS if seconds is None else min(max(seconds, 1), 24 * HOUR)


def _sealed(device: Device, message: Message) -> bytes:
    """pywebpush only encrypts, since its own sending follows redirects."""
    from pywebpush import WebPusher

    shown = {name: getattr(message, name) for name in ("title", "body", "url", "page", "waiting")}
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    pusher = WebPusher({"endpoint": device.endpoint, "keys": keys})
    return bytes(pusher.encode(json.dumps(shown, ensure_ascii=False).encode())["body"])


@lru_cache(maxsize=32)
def _authorization(secret: str, origin: str, hour: int) -> str:
    """Apple asks that it be made no more than once an hour."""
    from py_vapid import Vapid

    is_public = settings.SITE_URL.startswith("https:")
    contact = (
        settings.SITE_URL if is_public else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    )
    # Its strict check would refuse an address that has a port.
    signer = Vapid(PushKey(secret=secret).private, conf={"no-strict": True})
    return str(
        signer.sign({"aud": origin, "sub": contact, "exp": (hour + 12) * HOUR})["Authorization"]
    )


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False)
