"""allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms as allauth
from django import forms


class _Reworded(forms.Form):
    labels: dict[str, str] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            # Each only repeats its label.
            field.widget.attrs.pop("placeholder", None)


class SignIn(_Reworded, allauth.LoginForm):  # type: ignore[misc]
    labels = {"login": "Username or email address"}


class SignUp(_Reworded, allauth.SignupForm):  # type: ignore[misc]
    labels = {"email": "Email address", "password2": "Password, again"}


class AskForReset(_Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": "Email address"}


class ResetPassword(_Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = {"password1": "New password", "password2": "New password, again"}


class ChangePassword(_Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {"oldpassword": "Current password", **ResetPassword.labels}


class ChangeEmail(_Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    labels = {"email": "New address"}
