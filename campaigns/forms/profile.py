from typing import Any

from django import forms

from campaigns.forms.base import Line, MoveForm, Warned
from campaigns.heraldry import CHARGES, DESIGNS, TINCTURES, Arms
from campaigns.models import User
from campaigns.services.accounts import time_zones

_TINCTURES = [(key, f"{key.title()} ({tincture.label})") for key, tincture in TINCTURES.items()]


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zones()]


class ArmsForm(MoveForm):
    field = forms.ChoiceField(label="Field", choices=_TINCTURES)
    design = forms.ChoiceField(
        label="Design", choices=[(key, row.label.capitalize()) for key, row in DESIGNS.items()]
    )
    tincture = forms.ChoiceField(label="Painted in", choices=_TINCTURES)
    charge = forms.ChoiceField(
        label="Charge",
        required=False,
        choices=[("", "None"), *((key, row.label.capitalize()) for key, row in CHARGES.items())],
    )

    together = [Arms._fields]

    def arms(self) -> Arms:
        return Arms(**self.values(*Arms._fields))


class ProfileForm(ArmsForm):
    display_name = Line("Display name", "Shown on your posts. Leave it empty to use your username.")
    time_zone = forms.ChoiceField(
        label="Time zone",
        required=False,
        choices=lambda: [("", "Follow my device"), *zone_choices()],
    )
    mail = forms.ChoiceField(
        label="Email me",
        required=False,
        widget=forms.RadioSelect,
        choices=User.Mail.choices,
        help_text="Every post is a thread of mail for each game. The others tell only of what you "
        "have not seen. The digest comes at 07:00 in the time zone above, or else in UTC.",
    )

    def answers(self) -> dict[str, Any]:
        return self.values("display_name", "time_zone", "mail") | {"arms": self.arms()}


class FarewellForm(MoveForm):
    warned = Warned()
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class OwnFarewellForm(FarewellForm):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not user.has_usable_password():
            del self.fields["password"]
