"""A book as an EPUB 3 file."""

import io
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaigns.book.epub import Epub
from campaigns.book.kinds import Plate
from campaigns.book.setting import html_of
from matrix.queries.book import Book, rules_as_html

# Small readers are slow to open a long file.
SCENES_A_CHAPTER = 100


class Chapter(NamedTuple):
    name: str
    title: str
    body: str


def epub_of(book: Book, address: str) -> bytes:
    """`address` is the game's, which identifies the book from one download to the next."""
    epub, game = Epub(buffer := io.BytesIO()), book.game
    for chapter in _chapters(book):
        plates = [game.picture, game.map] if chapter.name == "scenario" else []
        shown = "".join(html_of(Plate(one), epub.add_plate) for one in plates if one)
        epub.add_chapter(chapter.name, chapter.title, mark_safe(shown + chapter.body))
    epub.close(
        address, game.last_post_at, title=game.title, description=book.credit, creators=book.players
    )
    return buffer.getvalue()


def _chapters(book: Book) -> list[Chapter]:
    def chapter(name: str, title: str, template: str, **context: Any) -> Chapter:
        body = render_to_string(f"matrix/book/{template}.html", {"book": book, **context})
        return Chapter(name, title, body)

    starts = range(0, len(book.scenes) or 1, SCENES_A_CHAPTER)
    parts = [
        chapter(
            f"story-{number}",
            title := f"The story, part {number}" if len(starts) > 1 else "The story",
            "story",
            heading=title,
            scenes=book.scenes[start : start + SCENES_A_CHAPTER],
        )
        for number, start in enumerate(starts, start=1)
    ]
    return [
        chapter("title", book.game.title, "title"),
        chapter("scenario", "The scenario", "scenario"),
        *parts,
        *([chapter("problems", "Problems and answers", "problems")] if book.problems else []),
        *([chapter("epilogue", "Epilogue", "epilogue")] if book.game.epilogue else []),
        chapter("players", "The players", "players"),
        chapter("rules", "The rules", "rules", rules=rules_as_html()),
    ]
