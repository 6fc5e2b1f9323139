"""What every download has in common."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

from campaigns import limits
from campaigns.text.names import is_in_a_word

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "epub": "application/epub+zip",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "zip": "application/zip",
}
# After a semicolon too, since a spreadsheet in much of Europe starts a new cell there.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@＝＋－＠])")


def download(content: str | bytes, title: str, extension: str) -> HttpResponse:
    return HttpResponse(content, headers=_headers(title, extension))


def long_download(pieces: Iterable[str], title: str, extension: str) -> HttpResponseBase:
    """It takes every piece before it returns, so that a `snapshot` never waits for a reader.

    What memory should not hold goes into a temporary file.
    """
    return long_answer(partial(write_pieces, pieces), _headers(title, extension))


def written_download(
    write: Callable[[IO[bytes]], None], title: str, extension: str
) -> HttpResponseBase:
    return long_answer(write, _headers(title, extension))


def write_pieces(pieces: Iterable[str], file: IO[bytes]) -> None:
    for piece in pieces:
        file.write(piece.encode())


def long_answer(write: Callable[[IO[bytes]], None], headers: dict[str, str]) -> HttpResponseBase:
    with ExitStack() as closing:
        write(file := closing.enter_context(SpooledTemporaryFile(limits.ANSWER_BYTES_IN_MEMORY)))
        size = file.tell()
        file.seek(0)
        if size <= limits.ANSWER_BYTES_IN_MEMORY:
            return HttpResponse(file.read(), headers=headers)
        closing.pop_all()
    response = FileResponse(file)
    for name, value in headers.items():
        response[name] = value
    response.block_size = limits.ANSWER_BYTES_IN_MEMORY
    return response


def _headers(title: str, extension: str) -> dict[str, str]:
    kept = "".join(one for one in title.lower() if is_in_a_word(one) or one in " -_")
    # A file's name can have 255 bytes, and a letter up to four.
    stem = re.sub("[ -]+", "-", kept)[:80].encode()[:240].decode(errors="ignore").strip("-_")
    disposition = content_disposition_header(True, f"{stem or 'tiltyard'}.{extension}")
    return {"Content-Type": _TYPES[extension], "Content-Disposition": str(disposition)}


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell runs as a formula. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + text.getvalue()
