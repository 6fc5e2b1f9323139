from contextlib import suppress
from itertools import count

from anyascii import anyascii
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from campaigns import limits
from campaigns.models import Campaign, Membership, RetiredSlug, Role, User, Visibility
from campaigns.refusal import Refusal
from campaigns.registry import game_apps
from campaigns.services import removal
from campaigns.services.locking import account_locked, locked, once
from campaigns.text import clean_line, clean_text, name_key


def create_campaign(
    *,
    actor: User,
    name: str,
    visibility: str,
    description: str = "",
    key: str = "",
    newcomers: str = "",
) -> Campaign:
    def make() -> Campaign:
        campaign = Campaign()
        _describe(campaign, name, visibility, description, newcomers)
        save_under_a_free_slug(campaign)
        Membership.objects.create(campaign=campaign, user=actor, role=Role.GM)
        for app in game_apps:
            app.campaign_created(campaign)
        return campaign

    # There is no campaign to lock yet, and a resend must wait for the first try.
    with account_locked(actor):
        sent = ("campaign", name, visibility, description, *filter(None, [newcomers]))
        return once(Campaign, make, actor=actor, key=key, sent=sent)


def update_campaign(
    campaign: Campaign,
    *,
    actor: User,
    name: str,
    visibility: str,
    description: str,
    newcomers: str = "",
) -> Campaign:
    """The slug stays as it is, because people have bookmarked it. So does an empty `newcomers`."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        _describe(viewer.campaign, name, visibility, description, newcomers)
        viewer.campaign.save()
        return viewer.campaign


def archive_campaign(campaign: Campaign, *, actor: User) -> None:
    with locked(campaign.pk, actor, even_if_archived=True) as viewer:
        viewer.require_gm_role()
        Campaign.objects.filter(pk=campaign.pk).update(archived=True)


def restore_campaign(campaign: Campaign, *, actor: User) -> None:
    with locked(campaign.pk, actor, even_if_archived=True) as viewer:
        viewer.require_gm_role()
        restored = Campaign.objects.filter(pk=campaign.pk)
        if restored.filter(archived=True).update(archived=False):
            for app in game_apps:
                app.resume(restored)


def delete_campaign(campaign: Campaign, *, actor: User, typed_name: str) -> None:
    with locked(campaign.pk, actor, even_if_archived=True) as viewer:
        viewer.require_gm_role()
        if name_key(typed_name) != name_key(viewer.campaign.name):
            raise Refusal(
                f"To delete the campaign, type its name: {viewer.campaign}", code="wrong-name"
            )
        removal.hide(viewer.campaign)
    removal.remove_deleted()


def _describe(
    campaign: Campaign, name: str, visibility: str, description: str, newcomers: str
) -> None:
    campaign.name = clean_line(name, "The campaign's name")
    campaign.description = clean_text(
        description, "The description", limits.POST_CHARACTERS, required=False
    )
    if visibility not in Visibility.values:
        raise Refusal("The visibility must be private, public or open.", code="unknown-visibility")
    campaign.visibility = visibility
    if newcomers not in ("", Role.PLAYER, Role.SPECTATOR):
        raise Refusal("Newcomers join as players or as spectators.", code="unknown-role")
    campaign.newcomers = newcomers or campaign.newcomers


def save_under_a_free_slug(campaign: Campaign) -> None:
    stem = slugify(anyascii(campaign.name))[:60].strip("-_") or "campaign"
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    for slug in (slug for slug in slugs if slug not in taken):
        if RetiredSlug.objects.filter(digest=RetiredSlug.digest_of(slug)).exists():
            continue
        # Someone else may take it at the same moment.
        with suppress(IntegrityError), transaction.atomic():
            campaign.slug = slug
            campaign.save()
            return
