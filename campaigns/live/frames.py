"""The wrappers that updates travel in, over the socket and over HTTP alike."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.topics import Update


def update_frame(since: int, update: Update, standing: str = "") -> SafeString:
    """`standing` marks an update that holds a member's own parts, and says who they are now."""
    if update.html is None:
        return format_html('<div data-redraw data-to="{}"></div>', update.version)
    return format_html(
        '<div data-from="{}" data-to="{}"{}>{}</div>',
        since,
        update.version,
        format_html(' data-standing="{}"', standing) if standing else "",
        mark_safe(update.html),
    )


@lru_cache(maxsize=16)
def heartbeat_frame(version: int, watching: int) -> str:
    return f'<div data-heartbeat data-to="{version}" data-watching="{watching}"></div>'
