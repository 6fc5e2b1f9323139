from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.forms.base import DOCUMENT_HINT, Line, MoveForm, Text
from campaigns.models import Role, User, Visibility

ROLE_CHOICES = [
    (Role.PLAYER, "Player: plays every game"),
    (Role.SPECTATOR, "Spectator: watches, and may bet on jousts"),
    (Role.GM, "GM: plays, and runs the campaign"),
]


class CampaignForm(MoveForm):
    name = Line("Name")
    description = Text(
        "Description", f"Optional. A few lines on the setting and who plays. {DOCUMENT_HINT}"
    )
    visibility = forms.ChoiceField(
        label="Visibility",
        widget=forms.RadioSelect,
        initial=Visibility.PRIVATE,
        choices=[
            (Visibility.PRIVATE, "Private: only members can see it"),
            (Visibility.PUBLIC, "Public: anyone can read, and players join by invitation"),
            (Visibility.OPEN, "Open: anyone can read, and anyone can join"),
        ],
    )
    newcomers = forms.ChoiceField(
        label="If it is open, newcomers join as",
        required=False,
        initial=Role.PLAYER,
        choices=[(Role.PLAYER, "Players"), (Role.SPECTATOR, "Spectators, who watch and bet")],
    )


class DeletionForm(MoveForm):
    name = Line("Type the campaign's name")

    def answers(self) -> dict[str, Any]:
        return {"typed_name": self.cleaned_data["name"]}


class WebhookForm(MoveForm):
    url = Line(
        "Webhook address",
        "In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL. "
        "Leave it empty to stop announcing.",
        "https://discord.com/api/webhooks/…",
        limit=500,
    )


class RoleForm(MoveForm):
    role = forms.ChoiceField(
        label="Role", widget=forms.RadioSelect, choices=ROLE_CHOICES, initial=Role.PLAYER
    )


class RemovalForm(MoveForm):
    bar = forms.BooleanField(label="Bar them from coming back", required=False)


class InvitationForm(RoleForm):
    label = Line("Label", "Optional. Only GMs see it.", "The Thursday table")
    days = forms.TypedChoiceField(
        label="The link works for",
        required=False,
        coerce=int,
        initial=7,
        choices=[(1, "A day"), (7, "A week"), (30, "30 days"), ("", "As long as I leave it")],
    )

    def expires_at(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return timezone.now() + timedelta(days=days) if days else None

    def answers(self) -> dict[str, Any]:
        return self.values("role", "label", "key") | {"expires_at": self.expires_at()}


class MailedInvitationForm(RoleForm):
    addresses = Text("Email addresses", "One on each line.", "perrette@example.org", rows=3)

    field_order = ["addresses"]


class NewcomerForm(MoveForm):
    display_name = Line("Your name", "Shown on your posts.")


class ContactForm(MoveForm):
    name = Line("Name")
    description = Text("Description", f"Optional. {DOCUMENT_HINT}")


class _Owned(ContactForm):
    """One class cannot declare both this field and the method of the same name."""

    owner: Any = forms.ModelChoiceField(
        User.objects.none(),
        label="Played by",
        required=False,
        empty_label="No account: an NPC, or a player who has none",
    )


class CharacterForm(_Owned):
    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer = viewer
        members = User.objects.filter(memberships__campaign=viewer.campaign)
        self.narrow("owner", members.order_by("sort_key"))
        if not viewer.is_gm:
            del self.fields["owner"]

    def owner(self) -> User | None:
        owner: User | None = self.cleaned_data.get("owner", self.viewer.user)
        return owner

    def answers(self) -> dict[str, Any]:
        return super().answers() | {"owner": self.owner()}


class NewCharacterForm(CharacterForm):
    npc = forms.BooleanField(label="An NPC, whom the table screen asks for nothing", required=False)
