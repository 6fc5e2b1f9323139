"""Moves through the services, as briefly as a test wants to say them."""

from itertools import count

from campaigns.dice import loaded_die
from matrix.models import Game
from matrix.queries.story import scenes
from matrix.rules.telling import Telling
from matrix.services import actions, players, vetoes

_numbers = count()


def act(game, actor, text=None, focus="Perrette", *, seen=None, key="", **effects):
    text = f"Event {next(_numbers)} happens." if text is None else text
    telling = Telling(text, focus, **effects)
    return actions.add_action(game, actor=actor, telling=telling, seen=seen, key=key)


def rewrite(action, actor, text=None, *, seen=None, **effects):
    telling = Telling(text or f"Event {next(_numbers)} happens instead.", **effects)
    return actions.rewrite_action(action, actor=actor, telling=telling, seen=seen)


def correct(action, actor, text, **effects):
    return actions.correct_action(action, actor=actor, telling=Telling(text, **effects))


def confirm(action, actor, **options):
    return actions.roll_against(action, actor=actor, die=loaded_die(3, 4), **options)


def deny(action, actor, **options):
    return actions.roll_against(action, actor=actor, die=loaded_die(2, 4), **options)


def veto(action, actor, **options):
    return vetoes.veto_action(action, actor=actor, reason="Not at this table.", **options)


def now(game):
    return Game.objects.get(pk=game.pk)


def read(game, *users):
    for user in users:
        players.mark_read(now(game), actor=user, position=now(game).post_count)


def story(game):
    return [scene.action.post.text for scene in scenes(now(game), 1, 10_000) if scene.action]
