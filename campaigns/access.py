"""Who may see what. Anything that a viewer may not know of is a 404, as if it did not exist."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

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
from campaigns.refusal import Refusal, conflict, forbidden

Row = TypeVar("Row")
Visitor = User | AnonymousUser
PLAYING_ROLES = (Role.GM, Role.PLAYER)


@dataclass(frozen=True)
class Viewer:
    """Someone's standing in one campaign. With no user, it is anyone who can read it.

    In an archived campaign, people hold their roles and can read as before, but nobody can act.
    """

    campaign: Campaign
    user: User | None = None
    role: Role | None = None
    own_version: int = field(default=0, compare=False)

    @property
    def has_gm_role(self) -> bool:
        return self.role == Role.GM

    @property
    def has_playing_role(self) -> bool:
        return self.role in PLAYING_ROLES

    @property
    def is_gm(self) -> bool:
        return self.has_gm_role and not self.campaign.archived

    @property
    def can_play(self) -> bool:
        return self.has_playing_role and not self.campaign.archived

    @property
    def can_join(self) -> bool:
        is_open = self.campaign.visibility == Visibility.OPEN and not self.campaign.archived
        if not is_open or self.has_playing_role or self.role == self.campaign.newcomers:
            return False
        if self.role == Role.SPECTATOR:
            # Whom a GM made a spectator, only a GM can make a player.
            return self.campaign.memberships.filter(user=self.user, role_set_at=None).exists()
        return not (self.user and self.campaign.bans.filter(user=self.user).exists())

    @property
    def standing(self) -> str:
        """When this changes, so may any of the viewer's own parts of a live page."""
        archived = " archived" * self.campaign.archived
        return f"{self.user.pk} {self.role}{archived}" if self.user else "signed-out"

    def is_user(self, user_id: int | None) -> bool:
        return self.user is not None and self.user.pk == user_id

    def can_edit(self, character: Character) -> bool:
        """W1."""
        is_theirs = self.is_user(character.owner_id) or self.is_user(character.added_by_id)
        return self.is_gm or (self.can_play and is_theirs)

    def can_delete(self, character: Character) -> bool:
        """Having added it is not enough, once someone else plays it."""
        is_anothers = character.owner_id and not self.is_user(character.owner_id)
        return self.is_gm or (self.can_edit(character) and not is_anothers)

    @property
    def entries(self) -> QuerySet[Character]:
        """W2: the people, places and things that they may know of."""
        rows = Character.with_hidden if self.has_gm_role else Character.known
        return rows.filter(campaign=self.campaign)

    def require_unarchived(self) -> None:
        if self.campaign.archived:
            raise conflict(
                "This campaign is archived, so it is read-only. A GM can restore it.",
                code="archived",
            )

    def require_gm_role(self) -> None:
        if not self.has_gm_role:
            raise forbidden("Only a GM of this campaign can do that.", code="not-a-gm")

    def require_gm(self) -> None:
        self.require_gm_role()
        self.require_unarchived()

    def require_player(self) -> None:
        self.require_unarchived()
        if self.role == Role.SPECTATOR:
            raise forbidden(
                "Spectators watch, and may bet on jousts. Ask a GM to make you a player.",
                code="spectator",
            )
        if not self.can_play:
            raise forbidden(
                "Only this campaign's players can do that. Join it first.", code="not-a-player"
            )

    def require_editor(self, character: Character) -> None:
        self.require_unarchived()
        if not self.can_edit(character):
            deed = "plays" if character.owner_id or not character.added_by_id else "added"
            raise forbidden(
                f"Only a GM, or whoever {deed} {character}, can do that.", code="not-your-character"
            )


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
    """Passes on what another access function found, if the viewer is a GM."""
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


def invitation_for(visitor: Visitor, pk: int) -> tuple[Viewer, Invitation]:
    invitation = get_object_or_404(Invitation.objects.select_related("campaign"), pk=pk)
    viewer = viewer_of(visitor, invitation.campaign)
    if not viewer.has_gm_role:
        raise Http404
    return viewer, invitation


def ban_for(visitor: Visitor, pk: int) -> tuple[Viewer, Ban]:
    ban = get_object_or_404(Ban.objects.select_related("campaign", "user"), pk=pk)
    viewer = viewer_of(visitor, ban.campaign)
    if not viewer.has_gm_role:
        raise Http404
    return viewer, ban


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
