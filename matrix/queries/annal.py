"""What the stories add to the world: the current version of each scene."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.template.defaultfilters import pluralize

from campaigns import prose
from campaigns.compiled import Compiled
from campaigns.models import Campaign, Character, name_of
from campaigns.snapshot import ROWS_A_BATCH
from campaigns.text import name_key
from campaigns.world.kinds import Annal, Happening, Markup, Sought, Span, Told
from matrix.models import Action, Game

STORY = "story"
STORIES_LATELY = 4


def happening_of(action: Action) -> Happening:
    """For the first version of a scene."""
    names = [one.name for one in action.effects.named]
    return Happening(action.pk, action.post.created_at, action.post.folded, names)


def happenings_among(actions: QuerySet[Any]) -> Iterator[Happening]:
    """A rewrite keeps the time of its scene. A migration uses this too."""
    versions = actions.model._base_manager.filter(game=OuterRef("game"), scene=OuterRef("scene"))
    first = Subquery(versions.order_by("number").values("post__created_at")[:1])
    at = Case(When(replaces=None, then=F("post__created_at")), default=first)
    ids = list(actions.filter(current=True).order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_A_BATCH):
        batch = actions.model._base_manager.using(actions.db).filter(
            pk__in=ids[start : start + ROWS_A_BATCH]
        )
        columns = batch.values_list("pk", at, "post__folded", "focus", "introduces", "moves")
        for pk, moment, folded, *effects in columns:
            yield Happening(pk, moment, folded, _names_in(*effects))


def _names_in(focus: str, introduces: list[list[str]], moves: list[list[str]]) -> list[str]:
    return [focus, *(one[0] for one in introduces), *(name for move in moves for name in move)]


def _counting(campaign_id: int) -> QuerySet[Game]:
    games = Game.objects.filter(campaign=campaign_id, stands_apart=False)
    return games.exclude(status=Game.Status.DRAFT)


def _happenings(ids: Collection[int]) -> Iterator[Happening]:
    return happenings_among(Action.objects.filter(pk__in=ids, game__stands_apart=False))


def _find(campaign_id: int, sought: Sought) -> Iterator[int]:
    """Only a story that has such an element is looked through for links to it."""
    for pk, elements in _counting(campaign_id).values_list("pk", "elements"):
        actions, held = Action.objects.filter(game=pk), sought.within("post__folded")
        if any(sought.may_be_in(one["name"]) for one in elements):
            focuses = actions.order_by().values_list("focus", flat=True).distinct()
            held |= Q(focus__in=[one for one in focuses if sought.may_be_in(one)])
            held |= Q(changes_world=True)
        yield from actions.filter(held, current=True).values_list("pk", flat=True)


def _tell(campaign: Campaign, ids: Collection[int]) -> dict[int, Told]:
    standing = Action.objects.filter(pk__in=ids, current=True, game__stands_apart=False)
    actions = standing.select_related("post__author", "roll").annotate(title=F("game__title"))
    return {one.pk: _told(one, one.title) for one in actions.defer("post__folded")}


def _told(action: Action, title: str) -> Told:
    deed = "Rewritten" if action.replaces_id else "Told"
    byline = f"{deed} by {prose.isolated(name_of(action.post.author))}"
    if dice := action.dice:
        byline += f" · confirmed with {'an' if sum(dice) in (8, 11) else 'a'} {sum(dice)}"
    where = f"{prose.isolated(title)} · {action}"
    return Told(where, action.get_absolute_url(), action.text, byline)


ANNAL = Annal(STORY, "Story", "Stories", "azure", _find, _happenings, _tell)


def holds(entry: Character) -> bool:
    keys = set(map(name_key, entry.names))
    worlds = _counting(entry.campaign_id).values_list("elements", flat=True)
    return any(name_key(one["name"]) in keys for elements in worlds for one in elements)


@Compiled
def _scenes_added(campaign_id: int, since: datetime, until: datetime) -> QuerySet[Action, Any]:
    games = _counting(campaign_id).filter(last_post_at__gte=since)
    is_new = Span(since, until).holds("post__created_at")
    scenes = Action.objects.filter(is_new, game__in=games, current=True)
    counts = scenes.values_list("game", "game__title").annotate(Count("pk"))
    return counts.order_by("-game")[:STORIES_LATELY]


def lately(campaign: Campaign, span: Span) -> Iterator[Told]:
    for pk, title, count in _scenes_added(campaign.pk, *span):
        text = f"{prose.isolated(title)} went on for {count:,} scene{pluralize(count)}."
        yield Told("Story", Game(pk=pk).get_absolute_url(), text, markup=Markup.NONE)
