"""W6: what a story could offer to the world, and the offers that wait for a GM."""

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.models import Character
from campaigns.text import name_key
from matrix.models import Game, Offer
from matrix.rules.world import Element


def not_in_the_world(game: Game) -> list[Element]:
    """W2: a hidden entry counts as none."""
    known = Character.known.filter(campaign=game.campaign_id).values_list("name", "aliases")
    keys = {name_key(one) for name, aliases in known for one in (name, *aliases.splitlines())}
    return [one for one in game.world.elements if name_key(one.name) not in keys]


def offers_to(viewer: Viewer) -> QuerySet[Offer]:
    offers = Offer.objects.filter(game__campaign=viewer.campaign).order_by("pk")
    return offers.select_related("game", "offered_by") if viewer.is_gm else offers.none()
