"""Where allauth is fitted to this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.validators import MaxLengthValidator, RegexValidator
from django.http import HttpRequest

from campaigns import limits

logger = logging.getLogger(__name__)

# No "@", so that a username can never be mistaken for someone else's email address at sign-in.
USERNAME_VALIDATORS = [
    RegexValidator(r"^[\w.+-]+\Z", "A username is letters, digits and . + - _ with no spaces."),
    MaxLengthValidator(limits.NAME_CHARACTERS),
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent; check TILTYARD_EMAIL_URL: %s", error)
            messages.error(
                self.request, "The site could not send mail just now. Try again, or tell its owner."
            )

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        # The header already shows who is signed in.
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **more)
