"""The characters and contacts that an argument's form lists, where there are too many for all."""

from collections.abc import Sequence

from django.db.models import Case, Q, QuerySet, When

from advancement.models import Argument, GameSession
from campaigns import queries
from campaigns.access import Viewer
from campaigns.limits import MENU_CHOICES
from campaigns.models import Character, Contact, Role

RECENT_SESSIONS = 3


def at_the_table(viewer: Viewer, session: GameSession, wanted: Sequence[int]) -> list[Character]:
    """`wanted`, those who have lately spoken at the table, and then the players' own."""
    spoken = Argument.objects.filter(
        at_table=True,
        pick__session__campaign=viewer.campaign,
        pick__session__number__range=(session.number - RECENT_SESSIONS, session.number),
    )
    players = viewer.campaign.memberships.filter(role=Role.PLAYER).values("user")
    nearness = Case(
        When(pk__in=wanted, then=0),
        When(pk__in=spoken.values("character"), npc=False, retired=False, then=1),
        When(owner__in=players, npc=False, retired=False, then=2),
    )
    near = viewer.campaign.characters.alias(nearness=nearness).filter(nearness__isnull=False)
    listed = near.order_by("nearness", "sort_key").defer("description")[:MENU_CHOICES]
    return sorted(listed, key=lambda one: (bytes(one.sort_key), one.pk))


def likely_contacts(viewer: Viewer, whose: Q) -> QuerySet[Contact]:
    """They are only suggestions, so past a menu's length the least likely are left out."""
    contacts = queries.contacts(viewer).only("name", "character__name")
    return contacts.order_by(Case(When(whose, then=0), default=1), "sort_key", "pk")[:MENU_CHOICES]
