from collections.abc import Collection

from campaigns.access import viewer_of
from campaigns.importing import company
from campaigns.importing.hooks import Heirloom
from campaigns.models import Campaign, User, Visibility
from campaigns.registry import game_apps
from campaigns.services.campaigns import create_campaign
from campaigns.services.locking import account_locked, once


def heirlooms() -> list[Heirloom]:
    return [company.WORLD, *(one for app in game_apps for one in app.heirlooms)]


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
