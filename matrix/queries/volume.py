"""The stories, in the campaign's book."""

from collections.abc import Iterator

from campaigns import prose
from campaigns.book.kinds import Passage, Piece, Plate, Style, Typeset, Volume
from campaigns.models import Campaign, name_of
from campaigns.snapshot import ids_in_batches
from matrix.models import Action, Game
from matrix.queries.book import CREDIT, rules_as_html, rules_as_markdown


def _told(campaign: Campaign) -> list[int]:
    games = campaign.games.exclude(status=Game.Status.DRAFT)
    return list(games.order_by("pk").values_list("pk", flat=True))


def _stories(campaign: Campaign) -> Iterator[Piece]:
    for pk in _told(campaign):
        yield from _story(Game.objects.select_related("host", "picture", "map").get(pk=pk))


def _story(game: Game) -> Iterator[Piece]:
    yield Passage(Style.CHAPTER, game.title)
    apart = " It stands apart from the world." * game.stands_apart
    yield Passage(Style.NOTE, f"{CREDIT}. Hosted by {prose.isolated(name_of(game.host))}.{apart}")
    yield from (Plate(one) for one in (game.picture, game.map) if one)
    yield Passage(Style.DOCUMENT, game.backstory)
    yield Passage(Style.HEADING, "The problem")
    yield Passage(Style.PROSE, game.problem)
    yield Passage(Style.HEADING, "What happened" if game.scene_count else "")
    for ids in ids_in_batches(game.actions.filter(current=True).order_by("scene")):
        texts = Action.objects.filter(pk__in=ids).order_by("scene").values_list("post__text")
        yield from (Passage(Style.PROSE, text) for (text,) in texts)
    if game.epilogue:
        yield Passage(Style.HEADING, "Epilogue")
        yield Passage(Style.PROSE, game.epilogue)


def _rules(campaign: Campaign) -> Iterator[Piece]:
    """Chris Engle asks that they go with every copy of a game."""
    if _told(campaign):
        yield Passage(Style.NOTE, f"{CREDIT}.")
        yield Typeset(rules_as_html().replace("h2>", "h3>"), rules_as_markdown())


VOLUMES = (Volume("The stories", 20, _stories), Volume("The rules of the stories", 90, _rules))
