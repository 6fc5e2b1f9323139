"""Adding to the story, rewriting it, and rolling against it."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns import prose
from campaigns.compiled import Compiled
from campaigns.dice import Die, fair_die
from campaigns.models import User
from campaigns.refusal import Refusal, conflict, enforce
from campaigns.services import appearances
from campaigns.services.announcing import amend_announcements, announce
from matrix.models import Action, Game, Post, Roll
from matrix.queries.annal import STORY, happening_of
from matrix.queries.story import replayed_world
from matrix.rules import play
from matrix.rules.renaming import brought_up_to_date
from matrix.rules.telling import Telling, clean_story_text, effects_of
from matrix.rules.world import Effects, Element, World, check_cap, check_kinds
from matrix.services.changes import Change, changing, make_once
from matrix.services.gists import denied_gist, gist


def add_action(
    game: Game, *, actor: User, telling: Telling, seen: int | None = None, key: str = ""
) -> Action:
    def make(change: Change) -> Action:
        change.require_player()
        game = change.game
        enforce(play.bar_to_adding(game.table, actor.pk, seen))
        text, effects = _read(game, telling)
        _enter_world(game, game.world.after([effects]))
        game.scene_count += 1
        action = _add_version(change, actor, text, effects, scene=game.scene_count)
        if not game.stands_apart:
            appearances.note(game.campaign_id, STORY, happening_of(action))
        return action

    return make_once(Action, make, game, actor, key, "action", *vars(telling).values())


def rewrite_action(
    action: Action, *, actor: User, telling: Telling, seen: int | None = None, key: str = ""
) -> Action:
    def make(change: Change) -> Action:
        change.require_player()
        game, old = change.game, change.action(action)
        enforce(
            play.bar_to_rewriting(game.table, old.as_version(), seen),
            play.bar_to_adding(game.table, actor.pk),
        )
        text, effects = _read(game, telling, old)
        _require_difference(old, text, effects)
        old.current = False
        old.save(update_fields=["current"])
        new = _add_version(change, actor, text, effects, scene=old.scene, replaces=old)
        if effects != old.effects:
            _enter_world(game, replayed_world(game))
        change.stamp_scene(old.scene)
        change.tell_the_world(game.actions.filter(scene=old.scene))
        return new

    sent = ("rewrite", action.pk, *vars(telling).values())
    return make_once(Action, make, action.game, actor, key, *sent)


def correct_action(
    action: Action, *, actor: User, telling: Telling, seen: int | None = None
) -> Action:
    with changing(action.game, actor) as change:
        change.require_player()
        game, action = change.game, change.action(action)
        version = action.as_version()
        enforce(play.bar_to_correcting(game.table, version, actor.pk, timezone.now()))
        text, effects = _read(game, telling, action)
        old_text, old_effects = action.post.text, action.effects
        if (text, effects) == (old_text, old_effects):
            return action
        enforce(play.bar_of_unseen_text(version, seen))
        if action.replaces and not action.replaces.vetoed:
            _require_difference(action.replaces, text, effects)
        action.earlier_texts.append(old_text)
        action.post.text, action.effects, action.written_in = text, effects, change.bump()
        action.post.save()
        action.save()
        if effects != old_effects:
            _enter_world(game, replayed_world(game))
        change.stamp_scene(action.scene)
        change.tell_the_world(game.actions.filter(pk=action.pk))
        amend_announcements(game.campaign_id, "action", [action.pk])
        return action


def roll_against(
    action: Action, *, actor: User, seen: int | None = None, key: str = "", die: Die = fair_die
) -> Roll:
    def make(change: Change) -> Roll:
        change.require_player()
        target = change.action(action)
        enforce(play.bar_to_rolling(change.game.table, target.as_version(), actor.pk, seen))
        roll = Roll.objects.create(action=target, roller=actor, first=die(6), second=die(6))
        if roll.verdict == play.Status.DENIED:
            target.denied_gist = denied_gist(target)
            target.save(update_fields=["denied_gist"])
        change.settle_scene(target.scene)
        change.seat(actor)
        announce(change.game.campaign_id, "roll", roll.pk)
        return roll

    return make_once(Roll, make, action.game, actor, key, "roll", action.pk)


@Compiled
def _denied_as(game_id: int, words: str, whole: str) -> QuerySet[Any, tuple[int]]:
    denied = Action.objects.filter(Q(denied_gist=words) | Q(denied_gist=whole), game=game_id)
    return denied.values_list("number")[:1]


def _read(game: Game, telling: Telling, old: Action | None = None) -> tuple[str, Effects]:
    text = clean_story_text(telling.text, enforce_length=game.enforce_length)
    world, before = game.world, old.effects if old else None
    telling = brought_up_to_date(telling, world, game.former_names, before)
    effects = effects_of(telling, world, before)
    for (number,) in _denied_as(game.pk, gist(text), gist(text, effects)):
        raise conflict(
            f"This was denied as #{number}, so it never happens in this game.", code="denied"
        )
    if old and (recast := _recast(world, old.effects, effects)):
        others = game.actions.filter(current=True).exclude(scene=old.scene).order_by("scene")
        check_kinds(recast, ((other.number, other.effects) for other in others))
    return text, effects


def _recast(world: World, old: Effects, new: Effects) -> list[Element]:
    """The elements of the world that a new version would make into another kind."""
    kept = {(element.name, element.kind) for element in old.introduces}
    changed = (element for element in new.introduces if (element.name, element.kind) not in kept)
    return [one for one in changed if (was := world.find(one.name)) and was.kind != one.kind]


def _require_difference(old: Action, text: str, effects: Effects) -> None:
    if prose.layout(text) == prose.layout(old.post.text) and effects == old.effects:
        raise Refusal(
            "A rewrite must change something: the text, the focus, an element or a move.",
            code="unchanged",
        )


def _enter_world(game: Game, world: World) -> None:
    check_cap(game.world, world, game.element_cap)
    game.world = world


def _add_version(
    change: Change,
    author: User,
    text: str,
    effects: Effects,
    scene: int,
    replaces: Action | None = None,
) -> Action:
    game = change.game
    if game.latest_addition:
        # It can no longer be rolled against or corrected, so its buttons must go.
        change.stamp_scene(game.latest_addition.scene)
    game.action_count += 1
    action = Action(
        game=game,
        post=change.post(Post.Kind.ACTION, author, text=text),
        number=game.action_count,
        scene=scene,
        replaces=replaces,
        added_in=change.bump(),
        written_in=change.bump(),
    )
    action.effects = effects
    action.save()
    game.latest_addition, game.wait_waived = action, False
    change.seat(author)
    announce(game.campaign_id, "action", action.pk)
    return action
