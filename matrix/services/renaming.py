"""M18: the host renames an element. What players wrote about it stays as they wrote it."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db.models import Q

from campaigns.models import User
from campaigns.services.announcing import amend_announcements
from campaigns.text import name_key
from matrix.models import Action, Game, Post
from matrix.queries.elements import known_elements
from matrix.queries.story import replayed_world
from matrix.rules.renaming import Renaming
from matrix.rules.world import Kind, World
from matrix.services.changes import Change, make_once
from matrix.services.gists import gist


def rename_element(game: Game, *, actor: User, element: str, name: str, key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_host(while_open=False)
        return rename_in(change, actor, element, name)

    return make_once(Post, make, game, actor, key, "rename", element, name)


def rename_in(change: Change, actor: User, element: str, name: str) -> Post:
    """As part of a host's move. Returns the post that tells of it, without the old name."""
    game = change.game
    renaming = Renaming.checked(known_elements(game), element, name)
    if game.opening_world.find(element):
        _rename_in_scenario(change, renaming)
    _rename_in_actions(change, renaming)
    game.world = replayed_world(game)
    if spot := game.pins.pop(name_key(renaming.element.name), None):
        game.pins[name_key(renaming.name)] = spot
    game.former_names = renaming.of_former_names(game.former_names)
    # The last renaming's post would otherwise keep the name that this one takes away.
    earlier = [_ruling(kind, renaming.element.name) for kind in Kind]
    text = _ruling(renaming.element.kind, renaming.name)
    for post in game.posts.filter(kind=Post.Kind.RULING, text__in=earlier):
        post.text, post.version = text, change.bump()
        post.save()
    return change.post(Post.Kind.RULING, actor, text=text)


def _ruling(kind: str, name: str) -> str:
    return f"renamed a {kind}, now called “{name}”."


def _rename_in_scenario(change: Change, renaming: Renaming) -> None:
    game = change.game
    opening = World(tuple(map(renaming.of_element, game.opening_world.elements)))
    scenario = game.scenario.listing(opening).tidied()
    game.cast, game.locations = scenario.cast, scenario.locations
    game.opening_elements = [asdict(element) for element in opening.elements]
    game.posts.filter(kind=Post.Kind.SCENARIO).update(version=change.bump())


def _rename_in_actions(change: Change, renaming: Renaming) -> None:
    """Most name it only as their focus, and those are changed without being read."""
    game = change.game
    focuses = game.actions.order_by().values_list("focus", flat=True).distinct()
    spellings = [focus for focus in focuses if renaming.of_name(focus) != focus]
    with_more = game.actions.filter(Q(changes_world=True) | Q(denied_gist__gt=""))
    changed = _renamed(with_more.select_related("post"), renaming)
    Action.objects.bulk_update(changed, ["focus", "introduces", "moves", "denied_gist"], 200)
    game.actions.filter(focus__in=spellings).update(focus=renaming.name)

    about = game.actions.filter(focus=renaming.name)
    scenes = Q(scene__in=about.values("scene")) | Q(scene__in={one.scene for one in changed})
    stamped = game.actions.filter(scenes).values("post")
    Post.objects.filter(pk__in=stamped).update(version=change.bump())
    change.tell_the_world(game.actions.filter(scenes))
    amend_announcements(game.campaign_id, "action", about.values_list("pk", flat=True))


def _renamed(actions: Iterable[Action], renaming: Renaming) -> list[Action]:
    changed = []
    for action in actions:
        before, after = action.effects, renaming.of_effects(action.effects)
        if after != before:
            # M16: what was denied under the old name stays denied under the new.
            if action.denied_gist and action.denied_gist == gist(action.text, before):
                action.denied_gist = gist(action.text, after)
            action.effects = after
            changed.append(action)
    return changed
