from django.db.models import Count, F, QuerySet
from django.db.models.functions import Lower

from campaigns.access import PLAYING_ROLES, Viewer
from campaigns.models import Campaign, Character, Contact, Invitation, Membership, User, Visibility


def public_campaigns() -> QuerySet[Campaign]:
    return (
        Campaign.objects.exclude(visibility=Visibility.PRIVATE)
        .annotate(member_count=Count("memberships"))
        .order_by("-member_count", "-pk")
    )


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return (
        Campaign.objects.filter(memberships__user=user)
        .annotate(role=F("memberships__role"))
        .order_by(Lower("name"))
    )


def members(viewer: Viewer) -> QuerySet[Membership]:
    # The roles happen to sort by trust: gm, player, spectator.
    return viewer.campaign.memberships.select_related("user").order_by("role", "pk")


def players(campaign: Campaign) -> QuerySet[User]:
    """Everyone who can play, GMs included."""
    return User.objects.filter(
        memberships__campaign=campaign, memberships__role__in=PLAYING_ROLES
    ).order_by(Lower("username"))


def characters(viewer: Viewer) -> QuerySet[Character]:
    return viewer.campaign.characters.select_related("owner")


def contacts(viewer: Viewer) -> QuerySet[Contact]:
    return Contact.objects.filter(character__campaign=viewer.campaign).select_related("character")


def usable_invitations(viewer: Viewer) -> list[Invitation]:
    if not viewer.is_gm:
        return []
    unrevoked = viewer.campaign.invitations.filter(revoked_at=None).order_by("-pk")
    return [invitation for invitation in unrevoked if invitation.is_usable]
