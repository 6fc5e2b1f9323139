"""Where allauth is fitted to this site."""

import logging
import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ImproperlyConfigured
from django.core.validators import MaxLengthValidator, RegexValidator
from django.http import HttpRequest

from campaigns import limits
from campaigns.models import Invitation, SiteSettings
from campaigns.notices.mail import post_letter

logger = logging.getLogger(__name__)

# No "@", so that a username can never be mistaken for someone else's email address at sign-in.
USERNAME_VALIDATORS = [
    RegexValidator(r"^[\w.+-]+\Z", "A username is letters, digits and . + - _ with no spaces."),
    MaxLengthValidator(limits.NAME_CHARACTERS),
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        mode = SiteSettings.current().sign_up
        onward = request.POST.get("next") or request.GET.get("next", "")
        link = re.fullmatch(r"/invite/([\w-]+)/", onward)
        if mode == SiteSettings.SignUp.INVITED and link:
            return any(one.is_usable for one in Invitation.objects.filter(token=link[1]))
        return mode == SiteSettings.SignUp.OPEN

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:
            logger.warning("TILTYARD_PROXIES counts more proxies than X-Forwarded-For shows.")
            return str(request.META["REMOTE_ADDR"])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"request": self.request, "current_site": get_current_site(self.request)}
        message = self.render_mail(template_prefix, email, site | {"email": email} | context)
        post_letter(email, message.subject, message.body)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        # The header already shows who is signed in.
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **more)
