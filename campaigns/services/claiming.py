"""A name from an archive passes to an account, by a link that only GMs are shown."""

from django.db import IntegrityError, models, transaction
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.models import Campaign, Membership, Role, StandIn, User
from campaigns.models.campaigns import new_token
from campaigns.refusal import conflict, enforce
from campaigns.registry import game_apps
from campaigns.services import members
from campaigns.services.locking import account_locked, locked


def claim_name(stand_in: StandIn, *, actor: User) -> Campaign:
    """Their posts, characters, purse and role. Someone who had left comes back as a spectator."""
    with account_locked(actor), locked(stand_in.campaign_id or 0, actor) as viewer:
        campaign = viewer.campaign
        former = get_object_or_404(StandIn, pk=stand_in.pk, token=stand_in.token).user
        _take_seat(viewer, former, actor)
        for app in game_apps:
            app.importing.claimed(campaign, former, actor)
        try:
            with transaction.atomic():
                _hand_over(former, actor)
        except IntegrityError:
            sentence = f"You and {former} have each answered the same prompt, so you cannot be one."
            raise conflict(sentence, code="clash") from None
        former.delete()
        return campaign


def _take_seat(viewer: Viewer, former: User, actor: User) -> None:
    seats = viewer.campaign.memberships
    theirs = seats.filter(user=former).first()
    role = Role(theirs.role) if theirs else Role.SPECTATOR
    seats.filter(user=former).delete()
    if viewer.role is None:
        enforce(members.bar_to_returning(viewer.campaign, actor))
        enforce(None if theirs else members.bar_to_newcomers(viewer.campaign))
        Membership.objects.create(campaign=viewer.campaign, user=actor, role=role)
    elif role.outranks(viewer.role):
        seats.filter(user=actor).update(role=role)


def _hand_over(former: User, actor: User) -> None:
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.related_model is not StandIn:
            name = link.field.name
            link.field.model._base_manager.filter(**{name: former}).update(**{name: actor})


def renew_link(stand_in: StandIn, *, actor: User) -> None:
    with locked(stand_in.campaign_id or 0, actor) as viewer:
        viewer.require_gm()
        StandIn.objects.filter(pk=stand_in.pk).update(token=new_token())
