"""Campaigns to measure. `Build.stage` runs this script on the code of any commit since 0.1.0.

So it may use only what 0.1.0 made public, and `benchmarks.stories` is that commit's own.
"""

import json
import sys
from random import Random
from typing import Any

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.db.models.functions import Repeat  # noqa: E402
from django.test import Client  # noqa: E402

from advancement.rules.prompts import Phase  # noqa: E402
from advancement.services.arguing import Claim, make_argument  # noqa: E402
from advancement.services.deciding import judge_argument, roll_argument  # noqa: E402
from advancement.services.sessions import Billing, create_session, move_to_phase  # noqa: E402
from benchmarks.stories import add_campaign, prose  # noqa: E402
from campaigns.dice import loaded_die  # noqa: E402
from campaigns.models import Campaign, Membership, Role, User  # noqa: E402
from joust.models import Joust, Tournament  # noqa: E402
from joust.services.entries import Terms, create_tournament, fill_field  # noqa: E402
from joust.services.riding import call_pass, deal_joust  # noqa: E402
from joust.services.tournaments import start_tournament  # noqa: E402
from matrix.models import Game, Post  # noqa: E402
from matrix.services.players import mark_read  # noqa: E402

Scene = dict[str, Any]


def thread(slug: str, actions: int, players: int = 4, wordiness: int = 1) -> Scene:
    """The players have read to the end. An action has 60 words, times `wordiness`."""
    [path] = add_campaign(slug, actions)
    game = Game.objects.get(campaign__slug=slug)
    Post.objects.filter(game=game).update(text=Repeat("text", wordiness))
    company = _company(game.campaign, players)
    for player in company:
        mark_read(game, actor=player, position=game.post_count)
    return {"path": path, "players": _sign_in(company)}


def session(slug: str, players: int, answers: int = 1) -> Scene:
    """Each player has answered so many prompts. Every other argument is judged and rolled."""
    campaign, gm = _campaign(slug)
    company, chance = _company(campaign, players), Random(0)
    evening = create_session(campaign, actor=gm, billing=Billing("The Ford"))
    move_to_phase(evening, actor=gm, phase=Phase.PRE_GAME)
    picks = list(evening.picks.filter(phase=Phase.PRE_GAME).order_by("pk"))
    arguments = [
        (player, make_argument(evening, actor=player, pick_id=pick.pk, claim=Claim(prose(chance))))
        for pick in picks[:answers]
        for player in company
    ]
    for player, argument in arguments[1::2]:
        judge_argument(argument, actor=gm, target=11)
        roll_argument(argument, actor=player, die=loaded_die(chance.randint(1, 20)))
    return {
        "path": evening.get_absolute_url(),
        "players": _sign_in(company),
        "first_argument": arguments[0][1].pk,
        "unanswered": [pick.pk for pick in picks[answers:]],
    }


def tournament(slug: str, knights: int, players: int, ridden: int = 0) -> Scene:
    """A knockout of NPCs, which has started. So many of its jousts are over."""
    campaign, gm = _campaign(slug)
    company = _company(campaign, players)
    lists = create_tournament(campaign, actor=gm, terms=Terms("The Michaelmas Jousts"))
    fill_field(lists, actor=gm, size=knights)
    start_tournament(lists, actor=gm)
    jousts = list(lists.jousts.order_by("pk"))
    for joust in jousts[:ridden]:
        deal_joust(joust, actor=gm, by_hand=True)
        while not Joust.objects.get(pk=joust.pk).ended_at:
            call_pass(joust, actor=gm)
    return {
        "path": lists.get_absolute_url(),
        "gm": _sign_in([gm])[0],
        "players": _sign_in(company),
        "jousts": [joust.pk for joust in jousts[ridden:]],
    }


def halt() -> None:
    """Or a tournament would ride on, under the next benchmark."""
    Tournament.objects.update(pace=None, due_at=None)
    Joust.objects.update(pace=None, due_at=None)


def _campaign(slug: str) -> tuple[Campaign, User]:
    campaign, gm = Campaign.objects.create(name=slug, slug=slug), User.objects.create_user(slug)
    Membership.objects.create(campaign=campaign, user=gm, role=Role.GM)
    return campaign, gm


def _company(campaign: Campaign, size: int) -> list[User]:
    players = [User.objects.create_user(f"{campaign.slug}-{number}") for number in range(size)]
    for player in players:
        Membership.objects.create(campaign=campaign, user=player, role=Role.PLAYER)
    return players


def _sign_in(users: list[User]) -> list[str]:
    """Their session keys."""
    clients = [Client() for _ in users]
    for client, user in zip(clients, users, strict=True):
        client.force_login(user)
    return [client.cookies["sessionid"].value for client in clients]


if __name__ == "__main__":
    with transaction.atomic():
        print(json.dumps([globals()[name](*more) for name, *more in json.loads(sys.argv[1])]))
