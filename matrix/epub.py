"""A book as an EPUB 3 file."""

import io
import re
import uuid
import zipfile
from datetime import UTC
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from matrix.queries.book import Book, rules_as_html

# Small readers are slow to open a long file.
SCENES_A_CHAPTER = 100
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>')
_SOUND_ADDRESS = re.compile(
    r"(https?://([a-z0-9]+(-+[a-z0-9]+)*\.)*[a-z][a-z0-9]*(-+[a-z0-9]+)*(?=[/?#]|$)|mailto:(?=\w))"
    r"([\w/?:@!$&;()*+,=.~-]|%[0-9a-f]{2})*(#([\w/?.~-]|%[0-9a-f]{2})*)?",
    re.ASCII | re.IGNORECASE,
)


class Chapter(NamedTuple):
    name: str
    title: str
    body: str


def epub_of(book: Book, address: str) -> bytes:
    """`address` is the game's, which identifies the book from one download to the next."""
    chapters = _chapters(book)
    context = {
        "book": book,
        "chapters": chapters,
        "identifier": uuid.uuid5(uuid.NAMESPACE_URL, address).urn,
        "modified": f"{book.game.last_post_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as epub:
        # The format wants this first, and not compressed.
        epub.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        for name in ("META-INF/container.xml", "book.opf", "book.css", "contents.xhtml"):
            epub.writestr(name, render_to_string(f"matrix/epub/{name.split('/')[-1]}", context))
        for chapter in chapters:
            page = render_to_string("matrix/epub/chapter.xhtml", {"chapter": chapter})
            epub.writestr(f"{chapter.name}.xhtml", _as_xhtml(page))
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


def _as_xhtml(page: str) -> str:
    """An EPUB with a malformed link is invalid, so such a link keeps only its words."""
    linked = _LINK.sub(lambda link: link[0] if _SOUND_ADDRESS.fullmatch(link[1]) else "<a>", page)
    return linked.replace("<br>", "<br/>")
