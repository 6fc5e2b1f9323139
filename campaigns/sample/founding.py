"""The sample's people and characters. Each game then adds its own share."""

from itertools import zip_longest

from django.db import transaction

from campaigns.heraldry import Arms
from campaigns.models import Campaign, User, Visibility
from campaigns.registry import game_apps
from campaigns.sample import GM_NAME, Sample, username_of
from campaigns.sample.world import furnish_world
from campaigns.services.campaigns import create_campaign
from campaigns.services.characters import create_character, create_contact
from campaigns.services.members import join_campaign
from campaigns.services.world import update_entry

_DESCRIPTION = (
    "The truce is broken, the free companies are on the roads, and the valley of the Somme keeps "
    "its own counsel. This is a sample campaign: join it, and add a line to the story. Its GM is "
    "away, so new arguments wait for their odds."
)
_GM = (GM_NAME, Arms("vert", "bend", "argent"))
_PLAYERS = [
    ("Odo", Arms("or", "quarterly", "gules")),
    ("Tristan", Arms("sable", "cross", "or")),
    ("Aude", Arms("azure", "chevron", "argent", "mullet")),
]
# One for each player, in order: name, description, a contact, and what the contact is to them.
_CHARACTERS = [
    (
        "Brother Anselm",
        "Keeps the abbey's books, and has begun to notice what is missing from them.",
        "Abbot Hugues",
        "His superior, who taught him to read and now wishes that he had not.",
    ),
    (
        "Dame Isaut",
        "A widow who holds her manor by stubbornness and borrowed money.",
        "Gilles the Steward",
        "Has served three lords of the manor, and buried two.",
    ),
    (
        "Sir Aymer",
        "A younger son with a good horse, a dented helm and no land at all.",
        "Wat the Cook",
        "An English prisoner whose ransom nobody has offered to pay.",
    ),
]


@transaction.atomic
def found_sample() -> Campaign:
    gm = _account(*_GM)
    players = tuple(_account(*player) for player in _PLAYERS)
    campaign = create_campaign(
        actor=gm, name="Picardy, 1370", visibility=Visibility.OPEN, description=_DESCRIPTION
    )
    for player, (name, description, contact, tie) in zip(players, _CHARACTERS, strict=True):
        join_campaign(campaign, actor=player)
        character = create_character(
            campaign, actor=player, name=name, description=description, owner=player
        )
        update_entry(character, actor=player, aliases=name.split()[-1])
        create_contact(character, actor=player, name=contact, description=tie)
    create_character(
        campaign,
        actor=gm,
        name="The Sire de Coucy",
        description="Owes homage to both kings, and is at home to neither.",
        owner=None,
        npc=True,
    )
    sample = Sample(campaign, gm, players)
    furnish_world(sample)
    # The games take turns, so that the world's timelines weave them together.
    for _ in zip_longest(*(app.add_sample(sample) for app in game_apps)):
        pass
    return campaign


def _account(name: str, arms: Arms) -> User:
    """It has no password, and no address to reset one with."""
    username = username_of(name)
    return User.objects.filter(username=username).first() or User.objects.create_user(
        username, display_name=name, arms=arms.code
    )
