"""EPUB 3 files, written a chapter at a time."""

import io
import re
import uuid
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, Any

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaigns.book.gathering import Title
from campaigns.book.kinds import Piece, Plate
from campaigns.book.setting import data_of, html_of, title_in

# Small readers are slow to open a long file.
PIECES_A_FILE = 200
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>')
_SOUND_ADDRESS = re.compile(
    r"(https?://([a-z0-9]+(-+[a-z0-9]+)*\.)*[a-z][a-z0-9]*(-+[a-z0-9]+)*(?=[/?#]|$)|mailto:(?=\w))"
    r"([\w/?:@!$&;()*+,=.~-]|%[0-9a-f]{2})*(#([\w/?.~-]|%[0-9a-f]{2})*)?",
    re.ASCII | re.IGNORECASE,
)


class Epub:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)
        # The format wants this first, and not compressed.
        self._zip.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        self._chapters: list[tuple[str, str, bool]] = []
        self._images: dict[str, str] = {}

    def add_chapter(self, name: str, title: str, body: str, *, is_listed: bool = True) -> None:
        page = render_to_string("campaigns/epub/chapter.xhtml", {"title": title, "body": body})
        self._zip.writestr(f"{name}.xhtml", _as_xhtml(page))
        self._chapters.append((name, title, is_listed))

    def add_plate(self, plate: Plate) -> str:
        """Returns its address. Older readers know no WebP, so that becomes a PNG."""
        is_jpeg = plate.picture.media_type == "image/jpeg"
        name = f"picture-{plate.picture.pk}-{plate.size}.{'jpg' if is_jpeg else 'png'}"
        if name not in self._images:
            data = data_of(plate) if is_jpeg else _as_png(data_of(plate))
            self._zip.writestr(name, data, zipfile.ZIP_STORED)
            self._images[name] = "image/jpeg" if is_jpeg else "image/png"
        return name

    def close(self, address: str, modified: datetime, **metadata: Any) -> None:
        """`address` identifies the book from one download to the next.

        The rest are its `title`, and any `description` and `creators`.
        """
        context = metadata | {
            "chapters": self._chapters,
            "images": self._images,
            "identifier": uuid.uuid5(uuid.NAMESPACE_URL, address).urn,
            "modified": f"{modified.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        }
        for name in ("META-INF/container.xml", "book.opf", "book.css", "contents.xhtml"):
            page = render_to_string(f"campaigns/epub/{name.split('/')[-1]}", context)
            self._zip.writestr(name, page)
        self._zip.close()


def add_pieces(epub: Epub, pieces: Iterable[Piece | Title]) -> None:
    """Each volume and each chapter starts a file, and a long one runs on into others."""
    title, is_listed, number, body = "", True, 0, list[str]()

    def end_file() -> None:
        nonlocal number
        if body:
            number += 1
            epub.add_chapter(f"part-{number}", title, mark_safe("".join(body)), is_listed=is_listed)
            body.clear()

    for piece in pieces:
        if starting := title_in(piece):
            end_file()
            title, is_listed = starting, True
        elif len(body) >= PIECES_A_FILE:
            end_file()
            is_listed = False
        body.append(html_of(piece, epub.add_plate))
    end_file()


def _as_png(data: bytes) -> bytes:
    from PIL import Image

    Image.open(io.BytesIO(data), formats=["WEBP"]).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _as_xhtml(page: str) -> str:
    """An EPUB with a malformed link is invalid, so such a link keeps only its words."""
    linked = _LINK.sub(lambda link: link[0] if _SOUND_ADDRESS.fullmatch(link[1]) else "<a>", page)
    return linked.replace("<br>", "<br/>")
