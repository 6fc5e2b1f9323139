"""A game as a book: the scenario, what took place, who told it, and the rules."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import User, name_of
from campaigns.snapshot import snapshot
from matrix.access import Reader
from matrix.models import Game, Post
from matrix.queries.games import original_rules

CREDIT = "An Engle Matrix game, invented by Chris Engle"
# What hosts write around the story.
_FRAMING = (Post.Kind.SCENARIO, Post.Kind.PROBLEM, Post.Kind.SOLUTION, Post.Kind.CLOSING)


class Question(NamedTuple):
    """A problem, and what became of it."""

    text: str
    solved: bool
    answer: str


@dataclass(frozen=True)
class Book:
    game: Game
    scenes: list[str]
    # The host, the scenario's author, and then the rest in the order that they first added.
    players: list[str]
    credit: str = CREDIT
    # Where the scenario's author stands among the players.
    author_index: int = 0
    # In the order that they were posed, or none if there is only the opening one, unsolved.
    problems: tuple[Question, ...] = ()

    @property
    def author(self) -> str:
        return self.players[self.author_index]

    @property
    def roles(self) -> list[tuple[str, str]]:
        """Each player, with what they did besides play."""
        roles = {self.author_index: "who wrote the scenario"} | {0: "the host"}
        return [(player, roles.get(index, "")) for index, player in enumerate(self.players)]


def book_of(reader: Reader) -> Book:
    game = reader.game
    with snapshot():
        current = game.actions.filter(current=True).order_by("scene")
        scenes = list(current.values_list("post__text", flat=True))
        authors = game.actions.order_by("number").values_list("post__author", flat=True)
        framing = list(
            game.posts.filter(kind__in=_FRAMING).select_related("problem").order_by("pk")
        )
        author_id = framing[0].author_id if framing else game.host_id
        framers = (post.author_id for post in framing if post.text or post.kind == "problem")
        ids = list(dict.fromkeys([game.host_id, author_id, *authors, *framers]))
        users: dict[int | None, User] = User.objects.in_bulk(filter(None, ids))
    players = [name_of(users.get(pk)) for pk in ids]
    return Book(game, scenes, players, CREDIT, ids.index(author_id), _questions(framing))


def _questions(posts: list[Post]) -> tuple[Question, ...]:
    found: dict[int, Question] = {}
    for post in posts:
        if post.problem:
            is_answer = post.kind == Post.Kind.SOLUTION
            found[post.problem.pk] = Question(post.problem.text, is_answer, post.text)
    is_more_than_scenario = len(found) > 1 or any(one.solved for one in found.values())
    return tuple(found.values()) if is_more_than_scenario else ()


def rules_as_html() -> SafeString:
    return render_to_string("matrix/parts/rules.html", {"rules": original_rules()})


def rules_as_markdown() -> str:
    # Imported late, since it brings an HTML parser that nothing else needs.
    from markdownify import markdownify

    html = rules_as_html().replace("<mark>Ruling</mark>", "<em>(Ruling)</em>")
    text = markdownify(html.replace("h2>", "h3>"), heading_style="atx", escape_misc=True)
    # Markdown has no anchors of its own.
    return re.sub(r"\[(\*\*(M\d+)\*\*)\]\(#\2\)", r'<a id="\2"></a>\1', text).strip()
