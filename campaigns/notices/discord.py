"""Makes a campaign's channel match its announcements, one message at a time and in order."""

import logging
import math
import re
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import httpx
from django.db import transaction
from django.db.models import F, Min, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from campaigns.models import Announcement, Campaign, FormerWebhook, Webhook
from campaigns.notices import discord_refusals as refusals
from campaigns.notices.kinds import News
from campaigns.notices.outbox import TryLater, full_address, send_due
from campaigns.notices.webhook_address import clean_webhook_address
from campaigns.refusal import Refusal
from campaigns.registry import game_apps

logger = logging.getLogger(__name__)

Hook = Webhook | FormerWebhook
# Discord's limit on a message, counted here in UTF-16 units, which is never too generous.
MESSAGE_UNITS = 2000
SUPPRESS_EMBEDS = 1 << 2
UNKNOWN_MESSAGE = 10008
LONGEST_WAIT_SECONDS = 60 * 60
RETRY_REFUSED = timedelta(minutes=10)
_MARKUP = re.compile(r"(https?://[^\s<>]+)|[\\*_~`|<>@\[\]]|^\s*[#-]|^\s*\d+\.", re.MULTILINE)
# Discord's global limit is for this machine's address, so it holds back every webhook.
_pause = {"until": 0.0}


def send_due_announcements() -> bool:
    return time.monotonic() >= _pause["until"] and any(
        [send_due(FormerWebhook, _announce_next), send_due(Webhook, _announce_next)]
    )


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


def _announce_next(hook: Hook) -> datetime | None:
    if isinstance(hook, Webhook) and hook.problem:
        return None
    waiting = hook.announcements.filter(changes__gt=0)
    ready = waiting.filter(Q(problem="") | Q(retry_at__lte=timezone.now()))
    if (announcement := ready.order_by("pk").first()) is None:
        soonest: datetime | None = waiting.aggregate(at=Min("retry_at"))["at"]
        return soonest
    if time.monotonic() < _pause["until"]:
        raise TryLater("Discord asked for a pause", _pause["until"] - time.monotonic())
    [news_of] = (app.news[announcement.kind] for app in game_apps if announcement.kind in app.news)
    news = news_of(announcement.row_id)
    if news is None and not announcement.message_id:
        _forget(announcement)
    else:
        _send(hook, announcement, news)
    return timezone.now()


def _send(hook: Hook, announcement: Announcement, news: News | None) -> None:
    try:
        response = _request(hook.url, announcement.message_id, news)
    except (Refusal, httpx.InvalidURL):
        _set_back(hook, announcement, refusals.NOT_ALLOWED)
        return
    reply = _reply(response)
    if response.is_client_error and reply["code"] != UNKNOWN_MESSAGE:
        _set_back(hook, announcement, refusals.setback_of(response.status_code, reply["code"]))
    elif news is None:
        _forget(announcement)
    elif announcement.message_id:
        _record(announcement)
    else:
        _record_post(hook, announcement, str(reply.get("id", "")))
    if response.headers.get("X-RateLimit-Remaining") == "0":
        raise TryLater("None are left", _seconds(response.headers.get("X-RateLimit-Reset-After")))


def _request(address: str, message_id: str, news: News | None) -> httpx.Response:
    url = httpx.URL(clean_webhook_address(address))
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
    """The JSON of an answer, whose `code` is a number or None. It raises if it is to try again."""
    reply: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        reply = dict(response.json())
    status, code = response.status_code, reply.get("code")
    reply["code"] = code = code if isinstance(code, int) else None
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        seconds = _seconds(reply.get("retry_after", response.headers.get("Retry-After")))
        if reply.get("global"):
            _pause["until"] = time.monotonic() + seconds
        raise TryLater("Discord asked for a pause", seconds)
    # Cloudflare stands in front of Discord, and blocks an address for a while with a page of HTML.
    is_blocked = status == HTTPStatus.FORBIDDEN and code in (None, refusals.BLOCKED_BY_CLOUDFLARE)
    is_outage = response.is_server_error or status == HTTPStatus.REQUEST_TIMEOUT
    if is_blocked or is_outage or response.is_redirect:
        raise TryLater(f"the server answered {status}")
    if response.is_client_error and code != UNKNOWN_MESSAGE:
        logger.warning("Discord refused an announcement: %s %.200s", status, response.text)
    return reply


def _record(announcement: Announcement, **made: str) -> None:
    """A change that came while it was being sent is still to be made."""
    same = Announcement.objects.filter(pk=announcement.pk)
    same.update(changes=Greatest(F("changes") - announcement.changes, 0), problem="", **made)


@transaction.atomic
def _record_post(hook: Hook, announcement: Announcement, message_id: str) -> None:
    """Under the campaign's lock, since a GM may have changed the address while it was sent."""
    if not Campaign.objects.select_for_update().filter(pk=hook.campaign_id):
        return
    message_id = message_id if re.fullmatch("[0-9]{1,30}", message_id) else ""
    if Webhook.objects.filter(pk=hook.pk, url=hook.url).exists():
        _record(announcement, message_id=message_id)
        # A new message reopens an archived thread.
        closed = hook.announcements.filter(changes__gt=0, problem=refusals.CLOSED_THREAD.advice)
        closed.update(problem="")
    elif message_id:
        former = FormerWebhook.objects.create(
            campaign_id=hook.campaign_id, url=hook.url, due_at=timezone.now()
        )
        former.announcements.create(
            kind=announcement.kind, row_id=announcement.row_id, message_id=message_id
        )


def _forget(announcement: Announcement) -> None:
    same = Announcement.objects.filter(pk=announcement.pk)
    same.filter(Q(changes=announcement.changes) | Q(webhook=None)).delete()
    same.update(message_id="")


def _set_back(hook: Hook, announcement: Announcement, setback: refusals.Setback) -> None:
    """An edit that waits for a thread to reopen must not hold up the post that would reopen it."""
    may_pass = setback.may_pass and bool(announcement.message_id)
    if isinstance(hook, Webhook) and setback.stops_channel and not may_pass:
        Webhook.objects.filter(pk=hook.pk, url=hook.url).update(problem=setback.advice)
    else:
        unchanged = Announcement.objects.filter(pk=announcement.pk, changes=announcement.changes)
        retry_at = timezone.now() + RETRY_REFUSED if may_pass else None
        unchanged.update(problem=setback.advice, retry_at=retry_at)


def _seconds(told: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(seconds := float(told)):
            return min(max(seconds, 0.05), LONGEST_WAIT_SECONDS)
    return 5


@cache
def _client() -> httpx.Client:
    # Discord may block any other form of User-Agent.
    agent = f"DiscordBot ({full_address('/')}, {version('tiltyard')})"
    # A message that is given up on may be posted all the same, where no veto could reach it.
    timeout = httpx.Timeout(10, read=60)
    return httpx.Client(
        headers={b"User-Agent": agent.encode()},
        timeout=timeout,
        follow_redirects=False,
        trust_env=False,
    )
