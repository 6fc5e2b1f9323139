"""Stories from an archive, and scenarios from another campaign."""

from collections import Counter
from typing import Annotated, Literal, NotRequired, TypedDict

from django.db.models import Max
from django.utils import timezone
from msgspec import Meta

from campaigns import limits
from campaigns.access import PLAYING_ROLES
from campaigns.archive import Row
from campaigns.importing.document import Document
from campaigns.importing.hooks import Arrival, Heirloom, Importing
from campaigns.importing.tables import Text, within
from campaigns.importing.writing import update_in_batches
from campaigns.models import Campaign, User
from campaigns.snapshot import ids_in_batches
from matrix.models import Game, Player, Post
from matrix.queries.annal import STORY
from matrix.rules import play
from matrix.rules.scenario import HIGHEST_CAP
from matrix.services.gists import denied_gist
from matrix.services.replaying import copy_scenarios

_Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
_PerCent = Annotated[float, Meta(ge=0, le=100)]
_Kind = Literal["character", "location", "thing"]


class _Element(TypedDict):
    name: _Name
    kind: _Kind
    description: NotRequired[Text]
    place: NotRequired[_Name]
    new: NotRequired[bool]


_SHAPES = {
    "games": {
        "opening_elements": list[_Element],
        "elements": list[_Element],
        "element_cap": within(0, HIGHEST_CAP),
        "pins": dict[str, tuple[_PerCent, _PerCent]],
    },
    "offers": {"elements": list[_Name]},
    "actions": {
        "focus_kind": _Kind,
        "introduces": list[tuple[_Name, _Kind, Text]],
        "moves": list[tuple[_Name, _Name]],
        "earlier_texts": list[Text],
    },
    "rolls": {"first": within(1, 6), "second": within(1, 6)},
}


def _verify(document: Document) -> None:
    posts = {
        one["id"]: (one["game"], one["position"], one["kind"]) for one in document.rows("posts")
    }
    lengths = Counter(game for game, *_ in posts.values())
    games = {one["id"]: one["game"] for one in document.rows("actions")}
    for action in document.rows("actions"):
        game, _, kind = posts.pop(action["post"])
        if (game, kind) != (action["game"], Post.Kind.ACTION):
            raise document.fault("actions", action["id"], "has a post that is not its own")
        if (old := action.get("replaces")) and (games[old] != game or old == action["id"]):
            raise document.fault("actions", action["id"], "replaces what it cannot")
    problems = {one["id"]: one["game"] for one in document.rows("problems")}
    for post in document.rows("posts"):
        if post["kind"] == Post.Kind.ACTION and post["id"] in posts:
            raise document.fault("posts", post["id"], "is an action that is missing from “actions”")
        if not 1 <= post["position"] <= lengths[post["game"]]:
            raise document.fault("posts", post["id"], "comes after a post that is missing")
        needs_one = post["kind"] in (Post.Kind.PROBLEM, Post.Kind.SOLUTION)
        if problems.get(post.get("problem") or 0) != post["game"] and (
            needs_one or post.get("problem")
        ):
            raise document.fault("posts", post["id"], "has no problem of its own game")
    for story in document.rows("games"):
        if story.get("status", Game.Status.DRAFT) != Game.Status.DRAFT and not lengths[story["id"]]:
            raise document.fault("games", story["id"], "has started, and its posts are missing")


def _amend_post(post: Row, arrival: Arrival) -> None:
    post["version"] = 1


def _amend_offer(offer: Row, arrival: Arrival) -> None:
    offer["made_in"] = 1


def _amend_action(action: Row, arrival: Arrival) -> None:
    changes_world = bool(action.get("introduces") or action.get("moves"))
    action |= {"added_in": 1, "written_in": 1, "changes_world": changes_world}


def _finish(arrival: Arrival) -> None:
    """An archive of 0.1.0 has no seats, no denied texts, and no word of who was host when."""
    is_early = not arrival.document.has("players")
    for game in arrival.campaign.games.all():
        last = game.posts.order_by("position").last()
        game.latest_addition = latest = game.actions.order_by("number").last()
        game.version, game.action_count = 1, latest.number if latest else 0
        game.scene_count = game.actions.aggregate(most=Max("scene", default=0))["most"]
        if last:
            game.post_count, game.last_post_at = last.position, last.created_at
        since = game.posts.filter(position__gt=latest.post.position if latest else 0)
        game.wait_waived = since.filter(kind=Post.Kind.WAIVER).exists()
        game.resumed_at = timezone.now()
        game.save()
        if is_early:
            _work_out_the_rest(game, arrival)
        arrival.rest()


def _work_out_the_rest(game: Game, arrival: Arrival) -> None:
    members = arrival.campaign.memberships.filter(role__in=PLAYING_ROLES).values_list(
        "user", flat=True
    )
    posters = game.posts.filter(kind=Post.Kind.ACTION).values_list("author", flat=True).distinct()
    seated = set(members) & {*posters, None if game.is_draft else game.host_id}
    Player.objects.bulk_create(Player(game=game, user_id=pk) for pk in seated)
    handover = game.posts.filter(kind=Post.Kind.HANDOVER).aggregate(last=Max("position", default=0))
    hosts = game.posts.filter(author=game.host_id or 0, position__gt=handover["last"])
    for ids in ids_in_batches(hosts.order_by("pk")):
        Post.objects.filter(pk__in=ids).update(by_host=True)
        arrival.rest()
    for ids in ids_in_batches(game.actions.filter(roll__isnull=False).order_by("pk")):
        rolled = game.actions.filter(pk__in=ids).select_related("roll", "post", "replaces__post")
        denied = [one for one in rolled if one.roll.verdict == play.Status.DENIED]
        for action in denied:
            action.denied_gist = denied_gist(action)
        update_in_batches(arrival, denied, ["denied_gist"])


def _claimed(campaign: Campaign, stand_in: User, user: User) -> None:
    Player.objects.filter(user=stand_in, game__players__user=user).delete()


IMPORTING = Importing(
    _SHAPES,
    _verify,
    {"posts": _amend_post, "actions": _amend_action, "offers": _amend_offer},
    _finish,
    _claimed,
    {STORY: "actions"},
)
SCENARIOS = Heirloom("scenarios", "The scenarios of its stories, as drafts", copy_scenarios)
