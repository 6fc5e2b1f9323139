"""What each of Discord's refusals means for the site, and what a GM can do about it."""

from http import HTTPStatus
from typing import NamedTuple

BLOCKED_BY_CLOUDFLARE = 40333


class Setback(NamedTuple):
    advice: str
    # No new message could get through, so they all wait, in order, for a GM.
    stops_channel: bool = False
    # It may end with no word to the site, so an edit or a deletion is tried again by itself.
    may_pass: bool = False


NOT_ALLOWED = Setback(
    "This site no longer allows announcements to that server. Ask its owner.", stops_channel=True
)
GONE = Setback("Discord no longer knows this webhook. Make a new one there.", stops_channel=True)
FORUM = Setback(
    "This webhook is for a forum, where Discord needs to know which post to write in. "
    "Copy that post's link, and add ?thread_id= and the link's last number to the webhook's "
    "address. Or use a text channel's webhook.",
    stops_channel=True,
)
NO_THREAD = Setback(
    "Discord cannot find the thread. Check the number after thread_id= in the webhook's address.",
    stops_channel=True,
)
CLOSED_THREAD = Setback(
    "The thread on Discord is archived or locked. Unlock it, and post anything in it to reopen it.",
    stops_channel=True,
    may_pass=True,
)
FILTERED = Setback(
    "A filter on Discord blocks the words or a link. Relax the server's AutoMod rule, "
    "or have the text corrected here."
)
_BY_CODE = {
    10003: NO_THREAD,
    50083: CLOSED_THREAD,
    160005: CLOSED_THREAD,
    200000: FILTERED,
    220001: FORUM,
    240000: FILTERED,
}


def setback_of(status: int, code: int | None) -> Setback:
    """`code` is from the answer's JSON: see Discord's "Opcodes and Status Codes"."""
    if code in _BY_CODE:
        return _BY_CODE[code]
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return GONE
    return Setback(
        f"Discord answers with error {code or status}. "
        "Check the channel's permissions there, or make a new webhook.",
        stops_channel=status == HTTPStatus.FORBIDDEN,
        may_pass=True,
    )
