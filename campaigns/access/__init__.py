"""Who may see what. Anything that a viewer may not know of is a 404, as if it did not exist."""

from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.viewer import PLAYING_ROLES as PLAYING_ROLES
from campaigns.access.viewer import Viewer as Viewer
from campaigns.compiled import Compiled
from campaigns.models import (
    Appearance,
    Ban,
    CalendarFeed,
    Campaign,
    Character,
    Contact,
    Device,
    Import,
    Invitation,
    Mailbox,
    Membership,
    MergedEntry,
    Role,
    StandIn,
    Token,
    User,
    Visibility,
)
from campaigns.refusal import Refusal

Row = TypeVar("Row")
Visitor = User | AnonymousUser


def may_read(visibility: str, *, is_member: bool) -> bool:
    return is_member or visibility != Visibility.PRIVATE


@Compiled
def _membership(campaign_id: int, user_id: int) -> QuerySet[Any, tuple[str, int]]:
    members = Membership.objects.filter(campaign=campaign_id, user=user_id)
    return members.values_list("role", "own_version")


def _standing_of(visitor: Visitor, campaign: Campaign) -> Viewer:
    if not isinstance(visitor, User):
        return Viewer(campaign)
    role, own_version = _membership.first(campaign.pk, visitor.pk) or ("", 0)
    return Viewer(campaign, visitor, Role(role) if role else None, own_version)


def role_in(campaign: Campaign, visitor: Visitor) -> Role | None:
    return _standing_of(visitor, campaign).role


def viewer_of(visitor: Visitor, campaign: Campaign) -> Viewer:
    viewer = _standing_of(visitor, campaign)
    if not may_read(campaign.visibility, is_member=viewer.role is not None):
        raise Http404
    return viewer


def for_gm(found: tuple[Viewer, Row]) -> tuple[Viewer, Row]:
    """Passes on what another access function found, if the viewer is a GM. Kept for 0.1.0."""
    found[0].require_gm()
    return found


def campaign_for(visitor: Visitor, slug: str) -> Viewer:
    return viewer_of(visitor, get_object_or_404(Campaign, slug=slug))


@Compiled
def _entry_by_id(pk: int) -> QuerySet[Character]:
    return Character.with_hidden.select_related("campaign", "owner", "picture").filter(pk=pk)


def character_for(visitor: Visitor, pk: int) -> tuple[Viewer, Character]:
    """Any entry of the world."""
    character = _entry_by_id.get_or_404(pk)
    viewer = viewer_of(visitor, character.campaign)
    if character.hidden and not viewer.has_gm_role:
        raise Http404
    return viewer, character


def entry_or_heir_for(visitor: Visitor, pk: int) -> tuple[Viewer, Character]:
    """W7: the entry, or else the one that it was merged into."""
    try:
        return character_for(visitor, pk)
    except Http404:
        return character_for(visitor, get_object_or_404(MergedEntry, pk=pk).entry_id)


def appearance_for(visitor: Visitor, pk: int) -> tuple[Viewer, Appearance]:
    appearance = get_object_or_404(Appearance, pk=pk)
    viewer, appearance.entry = character_for(visitor, appearance.entry_id)
    return viewer, appearance


def contact_for(visitor: Visitor, pk: int) -> tuple[Viewer, Contact]:
    contact = get_object_or_404(Contact.objects.select_related("character__campaign"), pk=pk)
    return viewer_of(visitor, contact.character.campaign), contact


def member_for(visitor: Visitor, pk: int) -> tuple[Viewer, Membership]:
    member = get_object_or_404(Membership.objects.select_related("campaign", "user"), pk=pk)
    return viewer_of(visitor, member.campaign), member


def _gm_of(visitor: Visitor, campaign: Campaign) -> Viewer:
    """For a row that only GMs may know of."""
    viewer = viewer_of(visitor, campaign)
    if not viewer.has_gm_role:
        raise Http404
    return viewer


def invitation_for(visitor: Visitor, pk: int) -> tuple[Viewer, Invitation]:
    invitation = get_object_or_404(Invitation.objects.select_related("campaign"), pk=pk)
    return _gm_of(visitor, invitation.campaign), invitation


def ban_for(visitor: Visitor, pk: int) -> tuple[Viewer, Ban]:
    ban = get_object_or_404(Ban.objects.select_related("campaign", "user"), pk=pk)
    return _gm_of(visitor, ban.campaign), ban


def invitation_by_token(token: str) -> Invitation:
    """Holding the link is the right to see it."""
    if found := Invitation.objects.select_related("campaign").filter(token=token).first():
        return found
    raise Refusal(
        "This is not a whole invitation link. Copy all of it, or ask the GM for a new one.",
        HTTPStatus.NOT_FOUND,
        code="unknown-invitation",
    )


def stand_in_for(visitor: Visitor, pk: int) -> tuple[Viewer, StandIn]:
    stand_in = get_object_or_404(StandIn, pk=pk, campaign__in=campaigns_run_by(visitor))
    assert stand_in.campaign
    return viewer_of(visitor, stand_in.campaign), stand_in


def claimable() -> QuerySet[StandIn]:
    return StandIn.objects.filter(campaign__deleted=False, campaign__imported_at__isnull=False)


def stand_in_by_token(token: str) -> StandIn:
    if found := claimable().select_related("campaign", "user").filter(token=token).first():
        return found
    raise Refusal(
        "This link has been used or replaced, or is not whole. Ask the GM about it.",
        HTTPStatus.NOT_FOUND,
        code="unknown-claim",
    )


def own_import(user: User, pk: int) -> Import:
    return get_object_or_404(Import, pk=pk, user=user)


def mailbox_by_token(token: str) -> Mailbox:
    return get_object_or_404(Mailbox.objects.select_related("user"), token=token)


def usable_tokens() -> QuerySet[Token]:
    return Token.objects.filter(user__is_active=True)


def token_in(authorization: str) -> Token | None:
    """The token that an Authorization header names."""
    scheme, _, secret = authorization.partition(" ")
    named = usable_tokens().select_related("user").filter(digest=Token.digest_of(secret.strip()))
    return named.first() if scheme.lower() == "bearer" else None


def own_token(user: User, pk: int) -> tuple[None, Token]:
    return None, get_object_or_404(user.tokens, pk=pk)


def devices_of(user: User) -> QuerySet[Device]:
    return Device.in_force().filter(user=user)


def own_device(user: User, pk: int) -> tuple[None, Device]:
    return None, get_object_or_404(devices_of(user), pk=pk)


def calendar_by_token(token: str) -> CalendarFeed:
    return get_object_or_404(CalendarFeed, token=token, user__is_active=True)


def campaigns_run_by(visitor: Visitor) -> QuerySet[Campaign]:
    if not isinstance(visitor, User):
        return Campaign.objects.none()
    return Campaign.objects.filter(memberships__user=visitor, memberships__role=Role.GM)
