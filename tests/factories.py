import factory
from allauth.account.models import EmailAddress
from factory.django import DjangoModelFactory

from campaigns import models
from campaigns.heraldry import arms_for
from joust.models import Knight
from matrix.models import Game
from matrix.rules.scenario import Scenario
from matrix.services.games import create_game

PASSWORD = "tilting-at-windmills"
AWKWARD = "Aude d'Écry & <Fils>"
SCENARIO = Scenario(
    title="The Stopped Wheel",
    backstory="The mill has stopped.",
    problem="Who stopped the wheel?",
    cast="Perrette @ The Mill: The miller's girl.\nAnselm: A monk.",
    locations="The Mill: Damp.\nThe Abbey: Damper.",
)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = models.User

    username = factory.Sequence("user{}".format)
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.org")
    password = factory.django.Password(PASSWORD)


def confirm_addresses(*users):
    for user in users:
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = models.Campaign

    name = factory.Sequence("Campaign {}".format)
    slug = factory.Sequence("campaign-{}".format)


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = models.Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = models.Role.PLAYER


class InvitationFactory(DjangoModelFactory):
    class Meta:
        model = models.Invitation

    campaign = factory.SubFactory(CampaignFactory)


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = models.Character

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Character {}".format)


class ContactFactory(DjangoModelFactory):
    class Meta:
        model = models.Contact

    character = factory.SubFactory(CharacterFactory)
    name = factory.Sequence("Contact {}".format)


class KnightFactory(DjangoModelFactory):
    class Meta:
        model = Knight

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Sir Number {}".format)
    arms = factory.LazyAttribute(lambda knight: arms_for(knight.name).code)


class GameFactory(factory.Factory):
    """Made by the real service, because a game's row alone is not a game."""

    class Meta:
        model = Game

    scenario = SCENARIO

    @classmethod
    def _create(cls, model_class, campaign, host, **options):
        return create_game(campaign, actor=host, **options)


class Cast:
    """The same people in every test: a private campaign, and someone who is not in it."""

    def __init__(self):
        self.campaign = CampaignFactory(name="Picardy", slug="picardy")
        self.gm = self.member("maud", "gm")
        self.host = self.member("hugh")
        self.odo = self.member("odo")
        self.aude = self.member("aude")
        self.spectator = self.member("sybil", "spectator")
        self.outsider = UserFactory(username="otto")

    def member(self, name, role="player"):
        return MembershipFactory(campaign=self.campaign, user__username=name, role=role).user

    def membership(self, user):
        return self.campaign.memberships.get(user=user)

    def set_visibility(self, visibility):
        self.campaign.visibility = visibility
        self.campaign.save()
