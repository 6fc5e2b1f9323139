from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns import limits
from campaigns.access import Viewer, Visitor
from campaigns.models import Ban, Campaign, Invitation, Membership, Role, StandIn, User, Visibility
from campaigns.queries import gms, heir_of
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.registry import game_apps
from campaigns.services import removal
from campaigns.services.locking import account_locked, locked, once
from campaigns.text import clean_line, clean_moment


def join_campaign(campaign: Campaign, *, actor: User) -> Membership:
    with account_locked(actor), locked(campaign.pk, actor) as viewer:
        if not viewer.can_play and viewer.campaign.visibility != Visibility.OPEN:
            raise forbidden(
                "This campaign takes new players by invitation only. Ask a GM for one.",
                code="invitation-needed",
            )
        role = Role(viewer.campaign.newcomers)
        member = _admit(viewer.campaign, actor, role, offered_at=campaign.created_at)
        if role.outranks(member.role):
            raise forbidden(
                "A GM made you a spectator here, so only a GM can make you a player.",
                code="spectator",
            )
        return member


def create_invitation(
    campaign: Campaign,
    *,
    actor: User,
    role: str,
    expires_at: datetime | None = None,
    key: str = "",
    label: str = "",
) -> Invitation:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Invitation:
            viewer.require_gm()
            expiry = clean_moment(expires_at, "The expiry")
            if expiry and expiry <= timezone.now():
                raise Refusal("The invitation's expiry must be in the future.", code="expiry-past")
            named = clean_line(label, "The label", required=False)
            return campaign.invitations.create(role=_role(role), expires_at=expiry, label=named)

        sent = ("invite", campaign.pk, role, *filter(None, [label]))
        return once(Invitation, make, actor=actor, key=key, sent=sent)


def revoke_invitation(invitation: Invitation, *, actor: User) -> None:
    with locked(invitation.campaign_id, actor) as viewer:
        viewer.require_gm()
        unrevoked = Invitation.objects.filter(pk=invitation.pk, revoked_at=None)
        unrevoked.update(revoked_at=timezone.now())


def check_invitation(invitation: Invitation) -> None:
    if invitation.used_at:
        raise Refusal("This invitation has been used. Sign in to go on.", 410, "invitation-ended")
    if not invitation.is_usable:
        fate = "was revoked" if invitation.revoked_at else "has expired"
        raise Refusal(
            f"This invitation {fate}. Ask the GM for a new link.",
            status=410,
            code="invitation-ended",
        )


def accept_invitation(invitation: Invitation, *, actor: User) -> Membership:
    with account_locked(actor), locked(invitation.campaign_id, actor) as viewer:
        invitation.refresh_from_db()
        check_invitation(invitation)
        if invitation.by_mail:
            invitation.address, invitation.used_at = "", timezone.now()
        member = _admit(viewer.campaign, actor, Role(invitation.role), invitation.created_at)
        invitation.uses += member.role != viewer.role
        invitation.save()
        return member


def change_role(member: Membership, *, actor: User, role: str) -> None:
    with locked(member.campaign_id, actor) as viewer:
        viewer.require_gm()
        _set_role(viewer, member.user, _role(role))


def remove_member(member: Membership, *, actor: User, bar: bool = False) -> None:
    with locked(member.campaign_id, actor) as viewer:
        viewer.require_gm()
        _set_role(viewer, member.user, None)
        if bar:
            viewer.campaign.bans.create(user=member.user)


def lift_ban(ban: Ban, *, actor: User) -> None:
    with locked(ban.campaign_id, actor) as viewer:
        viewer.require_gm()
        Ban.objects.filter(pk=ban.pk).delete()


def leave_campaign(campaign: Campaign, *, actor: User) -> None:
    with locked(campaign.pk, actor, even_if_archived=True) as viewer:
        if viewer.role is None:
            raise forbidden("You are not a member of this campaign.", code="not-a-member")
        _set_role(viewer, actor, None)


def leave_for_good(campaign: Campaign, *, actor: User) -> None:
    """A last GM's campaign passes to their heir, or is deleted if nobody else is in it."""
    with locked(campaign.pk, actor, even_if_archived=True) as viewer:
        heir = heir_of(campaign, actor)
        if heir is None:
            removal.hide(viewer.campaign)
        elif viewer.role:
            if viewer.has_gm_role:
                _set_role(viewer, heir.user, Role.GM)
            _set_role(viewer, actor, None)


def appoint_owner(campaign: Campaign, *, actor: User) -> None:
    """Makes the site's owner a GM, for a campaign whose own GMs are gone or never sign in."""
    with account_locked(actor), locked(campaign.pk, actor, even_if_archived=True) as viewer:
        if not actor.is_superuser:
            raise forbidden("Only the site's owner can do that.", code="not-the-owner")
        viewer.campaign.bans.filter(user=actor).delete()
        _admit(viewer.campaign, actor, Role.GM, offered_at=timezone.now())


def _role(value: str) -> Role:
    if value not in Role.values:
        raise Refusal("The role must be GM, player or spectator.", code="unknown-role")
    return Role(value)


def bar_to_accepting(invitation: Invitation, visitor: Visitor) -> Refusal | None:
    """Why accepting it would fail, or would not give its role."""
    campaign, role = invitation.campaign, Role(invitation.role)
    if campaign.archived:
        return conflict(
            "This campaign is archived, so nobody can join until a GM restores it.", code="archived"
        )
    member = campaign.memberships.filter(user=visitor.pk or 0).first()
    if member is None:
        return bar_to_returning(campaign, visitor) or bar_to_newcomers(campaign)
    if role.outranks(member.role) and not _may_raise(member, invitation.created_at):
        return forbidden(
            f"A GM made you a {Role(member.role).word} after this link was made. "
            f"Ask a GM to make you a {role.word}.",
            code="role-was-set",
        )
    return None


def bar_to_newcomers(campaign: Campaign) -> Refusal | None:
    if campaign.memberships.count() >= limits.MEMBERS:
        return conflict(
            f"This campaign is full: it can have {limits.MEMBERS} members.", code="campaign-full"
        )
    return None


def bar_to_returning(campaign: Campaign, visitor: Visitor) -> Refusal | None:
    if campaign.bans.filter(user=visitor.pk or 0).exists():
        return forbidden("A GM has barred you from this campaign.", code="barred")
    return None


def _admit(campaign: Campaign, user: User, role: Role, offered_at: datetime) -> Membership:
    """An offer never lowers a role, nor raises one that a GM has set since it was made."""
    member = campaign.memberships.filter(user=user).first()
    if member is None:
        enforce(bar_to_returning(campaign, user), bar_to_newcomers(campaign))
        return campaign.memberships.create(user=user, role=role)
    if role.outranks(member.role) and _may_raise(member, offered_at):
        member.role = role
        member.save()
        _tell_games(Viewer(campaign, user, role))
    return member


def _may_raise(member: Membership, offered_at: datetime) -> bool:
    return member.role_set_at is None or member.role_set_at < offered_at


def _set_role(viewer: Viewer, user: User, role: Role | None) -> None:
    campaign = viewer.campaign
    member = get_object_or_404(campaign.memberships, user=user)
    if member.role == role:
        return
    if member.role == Role.GM:
        if not gms(campaign).exclude(user=user).exists():
            raise conflict(
                "A campaign always needs a GM. Make someone else a GM first.", code="last-gm"
            )
        # Every GM has seen these links, and could otherwise let themselves back in as one.
        gm_links = campaign.invitations.filter(role=Role.GM, revoked_at=None)
        gm_links.update(revoked_at=timezone.now())
        if not user.is_unclaimed:
            # They have seen each name's link too. A new `StandIn` comes with a new token.
            unclaimed = [StandIn(pk=pk) for pk in campaign.stand_ins.values_list("pk", flat=True)]
            StandIn.objects.bulk_update(unclaimed, ["token"])
    if role is None:
        member.delete()
        campaign.characters.filter(owner=user).update(owner=None)
    else:
        member.role, member.role_set_at = role, timezone.now()
        member.save()
    _tell_games(Viewer(campaign, user, role))


def _tell_games(member: Viewer) -> None:
    for app in game_apps:
        app.role_changed(member)
