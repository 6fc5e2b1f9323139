"""The wrappers that updates travel in, over the socket and over HTTP alike."""

from collections.abc import Mapping
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Viewer
from campaigns.live.cache import digest
from campaigns.live.topics import Mark, Update


def update_frame(since: int, update: Update, standing: str = "", mark: str = "") -> SafeString:
    """`standing` marks an update that holds a member's own parts, and says who they are now."""
    if update.html is None:
        return format_html('<div data-redraw data-to="{}"></div>', update.version)
    return format_html(
        '<div data-from="{}" data-to="{}"{}>{}</div>',
        since,
        update.version,
        format_html(' data-standing="{}" data-mark="{}"', standing, mark) if standing else "",
        mark_safe(update.html),
    )


def own_frame(version: int, standing: str, mark: str, slots: Mapping[str, str]) -> SafeString:
    """All of a member's own slots that hold anything."""
    return format_html(
        '<div id="live" data-all-own data-version="{}" data-standing="{}" data-mark="{}">{}</div>',
        *(version, standing, mark, mark_safe("".join(slots.values()))),
    )


@lru_cache(maxsize=16)
def heartbeat_frame(version: int, watching: int, mark: Mark | None = None) -> str:
    """A member's socket gets one out of turn, with their mark, whenever that changes."""
    rest = f' data-mark="{mark.text}">{mark.html}' if mark else ">"
    return f'<div data-heartbeat data-to="{version}" data-watching="{watching}"{rest}</div>'


def mark_of(viewer: Viewer, inputs: object) -> str:
    return digest(viewer.standing, viewer.campaign.visibility, inputs)[:8].hex()
