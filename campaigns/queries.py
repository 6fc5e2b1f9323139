from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import F, OuterRef, Q, QuerySet, RestrictedError, Subquery
from django.db.models.deletion import Collector
from django.utils import timezone

from campaigns.access import PLAYING_ROLES, Viewer, campaigns_run_by
from campaigns.compiled import Compiled
from campaigns.models import (
    Ban,
    Campaign,
    Character,
    Contact,
    Import,
    Invitation,
    Membership,
    Role,
    StandIn,
    User,
    Visibility,
    Webhook,
)
from campaigns.models.campaigns import members_counted

MOST_MATCHES = 3000
CAMPAIGNS_IN_SWITCHER = 15
_SUCCESSION = ("-user__is_active", "role", "pk")


def public_campaigns() -> QuerySet[Campaign]:
    return (
        Campaign.objects.exclude(visibility=Visibility.PRIVATE)
        .annotate(member_count=members_counted())
        .order_by("archived", "-headcount", "-pk")
    )


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return (
        Campaign.objects.filter(memberships__user=user)
        .annotate(role=F("memberships__role"))
        .order_by("archived", "sort_key", "pk")
    )


@Compiled
def other_campaigns(user_id: int, campaign_id: int) -> QuerySet[Any, tuple[str, str]]:
    others = campaigns_of(User(pk=user_id)).exclude(pk=campaign_id)
    return others.values_list("slug", "name")[:CAMPAIGNS_IN_SWITCHER]


def accounts_at(email: str) -> QuerySet[User]:
    """Those whose address it is now, and none that has only asked for it."""
    return User.objects.filter(email=email.lower()).exclude(email="").order_by("pk")


def pending_address(user: User) -> str:
    others = EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email)
    return others.values_list("email", flat=True).last() or ""


def has_unconfirmed_address(user: User) -> bool:
    confirmed = EmailAddress.objects.filter(user=user, email=user.email, verified=True)
    return bool(user.email) and not confirmed.exists()


def has_confirmed_address(user: User) -> bool:
    return bool(user.email) and not has_unconfirmed_address(user)


def can_reply(user: User) -> bool:
    """E7."""
    return bool(settings.REPLY_ADDRESS) and has_confirmed_address(user)


def live_memberships(user: User) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user, campaign__archived=False)


def live_campaign_ids(user: User, *roles: Role) -> QuerySet[Any, Any]:
    """A subquery: the campaigns in play where they have one of these roles, or any role."""
    memberships = live_memberships(user)
    return (memberships.filter(role__in=roles) if roles else memberships).values("campaign")


def heir_of(campaign: Campaign, leaver: User) -> Membership | None:
    """The most trusted of the other members, and of those the one who joined first."""
    others = (
        campaign.memberships.filter(user__stand_in=None).exclude(user=leaver).select_related("user")
    )
    return others.order_by(*_SUCCESSION).first()


def bequests(user: User) -> list[tuple[Campaign, Membership | None]]:
    """The campaigns that would be left with no GM, each with whoever would take it on."""
    others = Membership.objects.filter(campaign=OuterRef("pk"), user__stand_in=None).exclude(
        user=user
    )
    first = Subquery(others.order_by(*_SUCCESSION).values("pk")[:1])
    campaigns = list(campaigns_run_by(user).annotate(heir_id=first))
    heirs = Membership.objects.select_related("user").in_bulk([one.heir_id for one in campaigns])
    fates: list[tuple[Campaign, Membership | None]] = [
        (one, heirs.get(one.heir_id)) for one in campaigns
    ]
    return [(campaign, heir) for campaign, heir in fates if not heir or heir.role != Role.GM]


def bequest_keys(fates: list[tuple[Campaign, Membership | None]]) -> list[str]:
    return [f"{campaign.pk}-{heir.pk if heir else 0}" for campaign, heir in fates]


def members(viewer: Viewer) -> QuerySet[Membership]:
    # The roles happen to sort by trust: gm, player, spectator.
    return viewer.campaign.memberships.select_related("user").order_by("role", "pk")


def is_last_gm(viewer: Viewer) -> bool:
    return viewer.has_gm_role and gms(viewer.campaign).count() == 1


def gms(campaign: Campaign) -> QuerySet[Membership]:
    """An unclaimed name can run nothing."""
    return campaign.memberships.filter(role=Role.GM, user__stand_in=None)


def unfinished_import(user: User) -> Import | None:
    """Their latest of the past day, if it is still running or has failed."""
    lately = Import.objects.filter(user=user, started_at__gt=timezone.now() - timedelta(days=1))
    job = lately.order_by("pk").last()
    return job if job and not job.is_done else None


def stand_ins(viewer: Viewer) -> QuerySet[StandIn]:
    """Each with the `role` that it holds, if any."""
    role = viewer.campaign.memberships.filter(user=OuterRef("user")).values("role")
    named = viewer.campaign.stand_ins.select_related("user").annotate(role=Subquery(role))
    return named.order_by("user__sort_key", "pk") if viewer.has_gm_role else named.none()


def players(campaign: Campaign) -> QuerySet[User]:
    """Everyone who can play, GMs included."""
    return User.objects.filter(
        memberships__campaign=campaign, memberships__role__in=PLAYING_ROLES
    ).order_by("sort_key", "pk")


def characters(viewer: Viewer) -> QuerySet[Character]:
    return viewer.campaign.characters.select_related("owner")


def player_characters(viewer: Viewer) -> QuerySet[Character]:
    return characters(viewer).filter(npc=False, retired=False)


def contacts(viewer: Viewer) -> QuerySet[Contact]:
    return Contact.objects.filter(character__campaign=viewer.campaign).select_related("character")


def usable_invitations(viewer: Viewer) -> list[Invitation]:
    if not viewer.is_gm:
        return []
    unrevoked = viewer.campaign.invitations.filter(revoked_at=None).order_by("-pk")
    return [invitation for invitation in unrevoked if invitation.is_usable]


def bans(viewer: Viewer) -> QuerySet[Ban]:
    barred = viewer.campaign.bans.select_related("user").order_by("-pk")
    return barred if viewer.has_gm_role else barred.none()


def matching_ids(rows: QuerySet[Any], terms: Sequence[str]) -> list[int]:
    """The newest rows that hold every term, as typed. Kept for 0.1.0: see `search.finding`."""
    found = rows.filter(*(Q(folded__contains=term) for term in terms))
    return list(found.values_list("pk", flat=True)[:MOST_MATCHES])


def webhook(viewer: Viewer) -> Webhook | None:
    """Its address lets anyone post in the channel, so it is for GMs alone."""
    return Webhook.objects.filter(campaign=viewer.campaign).first() if viewer.is_gm else None


def has_history(character: Character) -> bool:
    """Whether a game holds on to them, so that they cannot be deleted."""
    try:
        Collector(using="default").collect([character])
    except RestrictedError:
        return True
    return False
