"""Hands one message to the mail server."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage

from campaigns.notices.outbox import TryLater
from campaigns.notices.smtp_refusals import advice_on, is_final
from campaigns.text import tidy_line

logger = logging.getLogger(__name__)

# RFC 3834, so that no machine answers. Exchange goes by the second.
AUTOMATIC = {"Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF, AutoReply"}


def send(message: EmailMessage) -> bool:
    """Only a final refusal of this recipient or message drops it. All else can be put right."""
    try:
        message.send()
    except (OSError, UnicodeError) as error:
        if not is_final(error):
            raise TryLater(advice_on(error)) from error
        logger.warning("The mail server refused a message for good: %s", error)
        return False
    return True


def subject_line(words: str) -> str:
    # Mail readers decode "=?…?=" in a subject, even when someone merely typed it.
    return str(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX) + tidy_line(words).replace("=?", "= ?")
