"""Where allauth is fitted to this site."""

import logging
import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import claimable
from campaigns.compiled import Compiled
from campaigns.models import Invitation, SiteSettings, User, accounts_named
from campaigns.notices.mail import post_letter
from campaigns.queries import accounts_at
from campaigns.services.addresses import cancel_pending_address, confirm_address
from campaigns.text.names import username_key, validate_username

logger = logging.getLogger(__name__)

USERNAME_VALIDATORS = [
    MaxLengthValidator(limits.NAME_CHARACTERS),
    validate_username,
    # So that a username can never be mistaken for someone else's email address at sign-in.
    RegexValidator("@", "A username cannot hold an @.", inverse_match=True),
]


@Compiled
def _active_account(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


class SignInBackend(AuthenticationBackend):  # type: ignore[misc]
    """Takes a username in any case, or the address in force, alike on every database."""

    def get_user(self, user_id: int) -> User | None:
        return _active_account.first(user_id)

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User:
        login = credentials.get("email") or credentials.get("username") or ""
        password = credentials.get("password") or ""
        named = list(accounts_named(login))
        # Two older accounts may differ only in case. Each has its own spelling.
        exact = [user for user in named if user.username == login]
        candidates: list[User] = [*(accounts_at(login) if "@" in login else ()), *(exact or named)]
        for user in candidates:
            if password and self._check_password(user, password):
                return user
        if not candidates:
            # So that the time taken does not say whether there is such an account.
            User().set_password(password)
        # allauth's own backend, which is listed for the sign-ins that it made, gets no turn.
        raise PermissionDenied


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        mode = SiteSettings.current().sign_up
        onward = request.POST.get("next") or request.GET.get("next", "")
        link = re.fullmatch(r"/(?:invite|claim)/([\w-]+)/", onward)
        if mode == SiteSettings.SignUp.INVITED and link:
            is_invited = any(one.is_usable for one in Invitation.objects.filter(token=link[1]))
            # Anyone can import an archive, as anyone can start a campaign and invite to it.
            return is_invited or claimable().filter(token=link[1]).exists()
        return mode == SiteSettings.SignUp.OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(username, shallow=True)
        if not shallow and accounts_named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """All spellings of a username share one count of wrong passwords."""
        if "username" in credentials:
            credentials["username"] = username_key(credentials["username"])
        super().pre_authenticate(request, **credentials)

    def set_password(self, user: User, password: str) -> None:
        """Whoever knew the old one may have asked for an address of their own."""
        super().set_password(user, password)
        cancel_pending_address(actor=user)

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return bool(email_address.email != email_address.user.email)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if confirm_address(email_address):
            messages.success(request, f"{email_address.email} is confirmed as your address.")
            return True
        messages.error(request, f"{email_address.email} can no longer be confirmed.")
        return False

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
        # The header already shows who is signed in, and the next page says where a code went.
        if not str(message_template).endswith(("/logged_in.txt", "/login_code_sent.txt")):
            super().add_message(request, level, message_template, *args, **more)
