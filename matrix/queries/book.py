"""A game as a book: the scenario, what took place, who told it, and the rules."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import User, name_of
from campaigns.snapshot import snapshot
from matrix.access import Reader
from matrix.models import Game
from matrix.queries.games import original_rules

CREDIT = "An Engle Matrix game, invented by Chris Engle"


@dataclass(frozen=True)
class Book:
    game: Game
    scenes: list[str]
    # In the order that they first added to the story.
    players: list[str]
    credit: str = CREDIT


def book_of(reader: Reader) -> Book:
    game = reader.game
    with snapshot():
        current = game.actions.filter(current=True).order_by("scene")
        scenes = list(current.values_list("post__text", flat=True))
        authors = game.actions.order_by("number").values_list("post__author", flat=True)
        ids = list(dict.fromkeys([game.host_id, *authors]))
        users: dict[int | None, User] = User.objects.in_bulk(filter(None, ids))
    return Book(game, scenes, [name_of(users.get(pk)) for pk in ids])


def rules_as_html() -> SafeString:
    return render_to_string("matrix/parts/rules.html", {"rules": original_rules()})


def rules_as_markdown() -> str:
    # Imported late, since it brings an HTML parser that nothing else needs.
    from markdownify import markdownify

    html = rules_as_html().replace("<mark>Ruling</mark>", "<em>(Ruling)</em>")
    return markdownify(html.replace("h2>", "h3>"), heading_style="atx", escape_misc=True).strip()
