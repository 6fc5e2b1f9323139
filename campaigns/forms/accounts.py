"""allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from campaigns import limits
from campaigns.queries import accounts_at, has_confirmed_address
from campaigns.services.addresses import ask_for_address


class _Reworded(forms.Form):
    labels: dict[str, str] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            # Each only repeats its label.
            field.widget.attrs.pop("placeholder", None)
        if "login" in self.fields:
            self.fields["login"].validators.append(MaxLengthValidator(limits.LOGIN_CHARACTERS))


class SignIn(_Reworded, allauth.LoginForm):  # type: ignore[misc]
    labels = {"login": "Username or email address"}


class SignUp(_Reworded, allauth.SignupForm):  # type: ignore[misc]
    labels = {"email": "Email address", "password2": "Password, again"}

    def validate_unique_email(self, value: str) -> str:
        if accounts_at(value).exists():
            raise get_adapter().validation_error("email_taken")
        return value


class AskForReset(_Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": "Email address"}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        self.users = list(accounts_at(email).filter(is_active=True))
        return email


class AskForCode(_Reworded, allauth.RequestLoginCodeForm):  # type: ignore[misc]
    labels = {"email": "Email address"}

    def clean_email(self) -> str:
        """Anyone can sign up with an address, and its owner must not be led into their account."""
        email: str = super().clean_email().lower()
        self._user = next(
            filter(has_confirmed_address, accounts_at(email).filter(is_active=True)), None
        )
        return email


class ResetPassword(_Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = {"password1": "New password", "password2": "New password, again"}


class SetPassword(_Reworded, allauth.SetPasswordForm):  # type: ignore[misc]
    labels = ResetPassword.labels


class ChangePassword(_Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {"oldpassword": "Current password", **ResetPassword.labels}


class ChangeEmail(_Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    labels = {"email": "New address"}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.user.email:
            raise forms.ValidationError("That is your address already.")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        address = ask_for_address(actor=self.user, email=self.cleaned_data["email"])
        send_confirmation(request, address)
        return address


def send_confirmation(request: HttpRequest, address: EmailAddress) -> None:
    if ratelimit.consume(request, action="confirm_email", key=address.email):
        address.send_confirmation(request)
        messages.success(request, f"A link is on its way to {address.email}.")
    else:
        messages.error(request, f"A link went to {address.email} just now. Ask again in 3 minutes.")
