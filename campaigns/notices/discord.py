"""Makes a campaign's channel match its announcements, one message at a time and in order."""

import logging
import math
import re
import time
from contextlib import suppress
from datetime import datetime
from functools import cache
from http import HTTPStatus
from typing import Any

import httpx
from django.db.models import F
from django.utils import timezone

from campaigns.models import Announcement, Webhook
from campaigns.notices.outbox import TryLater, full_address, send_due
from campaigns.notices.webhook_address import clean_webhook_address
from campaigns.refusal import Refusal
from campaigns.registry import News, game_apps

logger = logging.getLogger(__name__)

# Discord's limit on a message, counted here in UTF-16 units, which is never too generous.
MESSAGE_UNITS = 2000
SUPPRESS_EMBEDS = 1 << 2
UNKNOWN_MESSAGE = 10008
LONGEST_WAIT_SECONDS = 60 * 60
_MARKUP = re.compile(r"(https?://[^\s<>]+)|[\\*_~`|<>@\[\]]|^\s*[#-]|^\s*\d+\.", re.MULTILINE)
# Discord's global limit is for this machine's address, so it holds back every webhook.
_pause = {"until": 0.0}


def send_due_announcements() -> bool:
    return time.monotonic() >= _pause["until"] and send_due(Webhook, _announce_next)


def message_of(news: News) -> str:
    link = f"\n<{full_address(news.url)}>"
    quoted = "".join(f"\n> {line}" for line in _escape(news.text).splitlines() if line.strip())
    text = f"**{_escape(news.headline)}**{quoted}".encode("utf-16-le")
    room = 2 * (MESSAGE_UNITS - len(link))
    if len(text) > room:
        return text[: room - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…" + link
    return text.decode("utf-16-le") + link


def _escape(text: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"{found[0][:-1]}\\{found[0][-1]}", text)


def _announce_next(webhook: Webhook) -> datetime | None:
    announcement = webhook.announcements.filter(changes__gt=0).order_by("pk").first()
    if announcement is None or webhook.problem:
        return None
    if time.monotonic() < _pause["until"]:
        raise TryLater("Discord asked for a pause", _pause["until"] - time.monotonic())
    [news_of] = (app.news[announcement.kind] for app in game_apps if announcement.kind in app.news)
    news = news_of(announcement.row_id)
    if news is None and not announcement.message_id:
        _forget(announcement)
        return timezone.now()
    try:
        response = _request(webhook, announcement.message_id, news)
    except (Refusal, httpx.InvalidURL):
        return _stop(webhook, "This site no longer allows announcements to that server.")
    reply = _reply(response)
    if response.status_code in (401, 403, 404) and reply.get("code") != UNKNOWN_MESSAGE:
        return _stop(webhook, "Discord no longer knows this webhook. Make a new one there.")
    if news is None:
        _forget(announcement)
    else:
        _record(announcement, str(reply.get("id", "")))
    if response.headers.get("X-RateLimit-Remaining") == "0":
        raise TryLater("None are left", _seconds(response.headers.get("X-RateLimit-Reset-After")))
    return timezone.now()


def _request(webhook: Webhook, message_id: str, news: News | None) -> httpx.Response:
    url = httpx.URL(clean_webhook_address(webhook.url))
    sent = url.copy_with(path=f"{url.path.rstrip('/')}/messages/{message_id}")
    try:
        if news is None:
            return _client().delete(sent)
        body = {"content": message_of(news), "allowed_mentions": {"parse": []}}
        if message_id:
            return _client().patch(sent, json=body)
        return _client().post(
            url.copy_set_param("wait", "true"), json=body | {"flags": SUPPRESS_EMBEDS}
        )
    except httpx.HTTPError as error:
        # Its own text could hold the address, which is a secret.
        raise TryLater(type(error).__name__) from error


def _reply(response: httpx.Response) -> dict[str, Any]:
    """The JSON of an answer. It raises for one that says to try again."""
    reply: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        reply = dict(response.json())
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        seconds = _seconds(reply.get("retry_after", response.headers.get("Retry-After")))
        if reply.get("global"):
            _pause["until"] = time.monotonic() + seconds
        raise TryLater("Discord asked for a pause", seconds)
    if response.is_server_error or response.is_redirect:
        raise TryLater(f"the server answered {response.status_code}")
    if response.status_code == HTTPStatus.BAD_REQUEST:
        logger.warning("Discord refused an announcement: %.200s", response.text)
    return reply


def _record(announcement: Announcement, message_id: str) -> None:
    """A change that came while it was being sent is still to be made."""
    made = {"message_id": message_id} if re.fullmatch("[0-9]{1,30}", message_id) else {}
    same = Announcement.objects.filter(pk=announcement.pk)
    same.update(changes=F("changes") - announcement.changes, **made)


def _forget(announcement: Announcement) -> None:
    same = Announcement.objects.filter(pk=announcement.pk)
    same.update(message_id="")
    same.filter(changes=announcement.changes).delete()


def _stop(webhook: Webhook, problem: str) -> datetime | None:
    Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(problem=problem)
    return None


def _seconds(told: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(seconds := float(told)):
            return min(max(seconds, 0.05), LONGEST_WAIT_SECONDS)
    return 5


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=10, follow_redirects=False, trust_env=False)
