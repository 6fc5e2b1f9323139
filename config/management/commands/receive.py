import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns import limits
from campaigns.replies.receiving import receive
from config.environment import BadSetting


class Command(BaseCommand):
    help = "Takes one message from standard input, as a mail server pipes it."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        raw = sys.stdin.buffer.read(limits.MAIL_BYTES + 1)
        # A mail server takes a pipe that closes early for a failure.
        while sys.stdin.buffer.read(1024 * 1024):
            pass
        if not settings.REPLY_ADDRESS:
            raise BadSetting("Set TILTYARD_REPLY_ADDRESS, as it is set for `tiltyard serve`.")
        receive(raw)
