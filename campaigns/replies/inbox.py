"""Fetches unread mail from the IMAP mailbox. A message is marked as read once it is dealt with.

So a crash between the two, or a second process, only meets its record.
"""

import logging
import ssl
import time
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.cache import caches

from campaigns import limits
from campaigns.notices.outbox import retry_seconds
from campaigns.replies.receiving import receive

logger = logging.getLogger(__name__)

POLL_SECONDS = 5
MESSAGES_A_TURN = 50
TIMEOUT_SECONDS = 60
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_TROUBLE = "inbox-trouble"


def inbox_trouble() -> str:
    return str(caches["local"].get(_TROUBLE, ""))


class Inbox:
    """It keeps one connection, and makes another after any failure."""

    def __init__(self, url: str) -> None:
        self.url = urlsplit(url)
        self.client: Any = None
        self.failures, self.resting_until = 0, 0.0
        # Messages that the server failed to hand over. They go last, so as to block no others.
        self.stuck: set[int] = set()

    def poll(self) -> bool:
        """Returns whether there may be more at once."""
        # Imported late, since most sites have no mailbox.
        from imapclient.exceptions import IMAPClientError, LoginError

        if time.monotonic() < self.resting_until:
            return False
        try:
            has_more = self._take_unread()
        except LoginError:
            self._rest("The mailbox refuses the user or the password in TILTYARD_INBOX_URL.")
        except (IMAPClientError, OSError, UnicodeError) as error:
            self._rest(f"The mailbox at TILTYARD_INBOX_URL cannot be read ({error}).")
        else:
            self.failures = 0
            caches["local"].delete(_TROUBLE)
            return has_more
        return False

    def close(self) -> None:
        client, self.client = self.client, None
        if client:
            with suppress(OSError):
                client.shutdown()

    def _take_unread(self) -> bool:
        if self.client is None:
            self._connect()
        # Some servers show a connection new mail only after this.
        self.client.noop()
        unread, taken = self.client.search(["UNSEEN", "UNDELETED"]), 0
        for uid in sorted(unread, key=lambda uid: (uid in self.stuck, uid))[:MESSAGES_A_TURN]:
            self.stuck.add(uid)
            parts = self.client.fetch([uid], [f"BODY.PEEK[]<0.{limits.MAIL_BYTES + 1}>"]).get(
                uid, {}
            )
            self.stuck.remove(uid)
            # It is missing if someone has deleted it meanwhile.
            if (raw := parts.get(b"BODY[]<0>", parts.get(b"BODY[]"))) is not None:
                receive(raw)
                self.client.add_flags([uid], [b"\\Seen"], silent=True)
                taken += 1
        return taken == MESSAGES_A_TURN

    def _connect(self) -> None:
        from imapclient import IMAPClient

        url, secure = self.url, ssl.create_default_context()
        self.client = IMAPClient(
            url.hostname or "",
            url.port,
            ssl=url.scheme == "imaps",
            ssl_context=secure,
            timeout=TIMEOUT_SECONDS,
        )
        if url.scheme == "imap" and url.hostname not in _LOOPBACK:
            self.client.starttls(secure)
        user, password = unquote(url.username or ""), unquote(url.password or "")
        # LOGIN can carry only ASCII.
        is_ascii = (user + password).isascii()
        (self.client.login if is_ascii else self.client.plain_login)(user, password)
        self.client.select_folder(unquote(url.path.strip("/")) or "INBOX")

    def _rest(self, reason: str) -> None:
        self.close()
        # Providers lock a mailbox whose password is tried too often.
        seconds = retry_seconds(self.failures)
        self.failures, self.resting_until = self.failures + 1, time.monotonic() + seconds
        logger.warning("%s It will be tried again in %d s.", reason, seconds)
        caches["local"].set(_TROUBLE, f"{reason} Replies wait there until it can be.", None)
