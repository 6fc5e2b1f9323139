"""Which addresses the site will announce to. Any GM can type one, so the list is closed."""

import re
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from campaigns.models import SiteSettings
from campaigns.refusal import Refusal

DISCORD_ORIGINS = {
    f"https://{prefix}{domain}"
    for prefix in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
}
_DISCORD_PATH = re.compile(r"/api(?:/v[0-9]+)?(/webhooks/[0-9]+/[\w-]+)/?", re.ASCII)
_PRINTABLE = re.compile(r"[!-\[\]-~]{1,500}")


def origin_of(url: str) -> str:
    """Empty for anything but a plain web address."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_plain = _PRINTABLE.fullmatch(url) and parts.hostname and "@" not in parts.netloc
        if is_plain and parts.scheme in ("http", "https") and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    return ""


def clean_webhook_address(url: str) -> str:
    url = url.strip()
    origin = origin_of(url)
    if origin in DISCORD_ORIGINS and (path := _DISCORD_PATH.fullmatch(urlsplit(url).path)):
        thread = parse_qs(urlsplit(url).query).get("thread_id", [""])[0]
        query = f"?thread_id={thread}" if re.fullmatch("[0-9]+", thread) else ""
        # Without a version, Discord counts `retry_after` in milliseconds.
        return f"{origin}/api/v10{path[1]}{query}"
    if origin and origin in map(origin_of, SiteSettings.current().webhook_origins.split()):
        return url
    raise Refusal(
        "The address must be a Discord webhook's, which begins https://discord.com/api/webhooks/. "
        "The site's owner can allow other servers.",
        code="unknown-webhook",
    )
