"""A new campaign that starts with copies from another."""

from collections.abc import Collection

from campaigns.access import viewer_of
from campaigns.importing.hooks import Heirloom
from campaigns.models import Campaign, Character, Contact, User, Visibility
from campaigns.models.characters import renew_world
from campaigns.registry import game_apps
from campaigns.services import pictures
from campaigns.services.campaigns import create_campaign
from campaigns.services.locking import account_locked, once


def heirlooms() -> list[Heirloom]:
    world = Heirloom("world", "Its world, with pictures and the map", _copy_world)
    return [world, *(one for app in game_apps for one in app.heirlooms)]


def start_from(
    source: Campaign, *, actor: User, name: str, take: Collection[str], key: str = ""
) -> Campaign:
    """A private campaign, with copies of what is named in `take`, and nobody else in it."""

    def make() -> Campaign:
        viewer_of(actor, source).require_gm_role()
        campaign = create_campaign(actor=actor, name=name, visibility=Visibility.PRIVATE)
        for heirloom in (one for one in heirlooms() if one.name in take):
            heirloom.copy(source, campaign, actor)
        return campaign

    with account_locked(actor):
        return once(
            Campaign, make, actor=actor, key=key, sent=("sequel", source.pk, name, *sorted(take))
        )


def _copy_world(source: Campaign, campaign: Campaign, gm: User) -> None:
    """Nobody plays its characters yet, and nothing has happened to them."""
    campaign.map = pictures.copy(source.map, campaign)
    campaign.save()
    copies = {one.pk: one for one in Character.with_hidden.filter(campaign=source).order_by("pk")}
    for one in copies.values():
        one.picture = pictures.copy(one.picture, campaign)
        one.campaign, one.added_by = campaign, gm
        one.pk = one.owner = one.known_since = None
    Character.with_hidden.bulk_create(copies.values())
    Contact.objects.bulk_create(
        Contact(
            character=copies[one.character_id],
            person=copies.get(one.person_id or 0),
            name=one.name,
            description=one.description,
        )
        for one in Contact.objects.filter(character__campaign=source)
    )
    renew_world(campaign.pk)
