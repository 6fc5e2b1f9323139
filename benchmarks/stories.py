"""Long games, written straight into the database, since playing them would take an hour."""

import re
from pathlib import Path
from random import Random

from django.db import transaction

from campaigns.models import Campaign, Membership, Role, User, Visibility
from matrix import scenarios
from matrix.models import Action, Game, Post, Roll
from matrix.rules.scenario import Scenario
from matrix.services.games import create_game

PASSWORD = "benchmarking"
PLAYERS = ("odo", "aude")
WORDS_AN_ACTION = 60
SCENARIO = Scenario(
    title="The Long Siege",
    backstory="The town is shut.",
    problem="Who opens the gate?",
    cast="Anselm: A monk.",
    locations="The Gate: Shut.",
)
_SOURCES = sorted(Path(scenarios.__file__).parent.glob("*.toml"))
VOCABULARY = re.findall("[a-z]{2,}", "".join(file.read_text(encoding="utf-8") for file in _SOURCES))


def prose(chance: Random) -> str:
    return " ".join(chance.choices(VOCABULARY, k=WORDS_AN_ACTION)).capitalize() + "."


def lengthen(game: Game, authors: list[User], count: int) -> None:
    """Adds so many actions, of which every fifth has been rolled against and confirmed."""
    chance = Random(count)
    game.refresh_from_db()
    posts = Post.objects.bulk_create(
        Post(
            game=game,
            position=game.post_count + step,
            kind=Post.Kind.ACTION,
            author=authors[step % len(authors)],
            text=prose(chance),
            version=game.version + step,
        )
        for step in range(1, count + 1)
    )
    actions = Action.objects.bulk_create(
        Action(
            game=game,
            post=post,
            number=game.action_count + step,
            scene=game.scene_count + step,
            focus="Anselm",
            focus_kind="character",
            added_in=post.version,
            written_in=post.version,
        )
        for step, post in enumerate(posts, 1)
    )
    Roll.objects.bulk_create(Roll(action=one, first=3, second=4) for one in actions[::5])
    game.post_count += count
    game.action_count += count
    game.scene_count += count
    game.version += count
    game.latest_addition, game.wait_waived = actions[-1], True
    game.save()


@transaction.atomic
def add_campaign(slug: str, *lengths: int, players: tuple[str, str] = PLAYERS) -> list[str]:
    """A public campaign with a game of each length. Returns the games' addresses."""
    campaign = Campaign.objects.create(name=slug, slug=slug, visibility=Visibility.PUBLIC)
    authors = [
        User.objects.filter(username=name).first()
        or User.objects.create_user(name, password=PASSWORD)
        for name in players
    ]
    for author in authors:
        Membership.objects.create(campaign=campaign, user=author, role=Role.GM)
    games = [create_game(campaign, actor=authors[0], scenario=SCENARIO) for _ in lengths]
    for game, length in zip(games, lengths, strict=True):
        lengthen(game, authors, length)
    return [game.get_absolute_url() for game in games]
