"""What every download has in common."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaigns.text.names import is_in_a_word

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "epub": "application/epub+zip",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
}
# After a semicolon too, since a spreadsheet in much of Europe starts a new cell there.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@＝＋－＠])")


def download(content: str | bytes, title: str, extension: str) -> HttpResponse:
    kept = "".join(one for one in title.lower() if is_in_a_word(one) or one in " -_")
    # A file's name can have 255 bytes, and a letter up to four.
    stem = re.sub("[ -]+", "-", kept)[:80].encode()[:240].decode(errors="ignore").strip("-_")
    name = f"{stem or 'tiltyard'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=_TYPES[extension], headers=headers)


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell runs as a formula. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + text.getvalue()
