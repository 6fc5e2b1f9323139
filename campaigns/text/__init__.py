"""Tidies and checks what people type. `what` names the field in a refusal: "The title"."""

import re
import unicodedata
from datetime import UTC, datetime

from campaigns import limits
from campaigns.refusal import Refusal

# Word processors end lines with a vertical tab or a Unicode separator.
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# In a name, these would turn the words around it backwards, or make it pass for another name.
_INVISIBLE = re.compile("[\xad\u200b\u2060\u202a-\u202e\u2066-\u2069]")
# Normalising a pile of accents is quadratic, so one that no language needs is done in pieces.
_PILE = re.compile(r"(\W{32})")


def tidy_text(text: str) -> str:
    """One kind of line end and no blank lines around. A first line keeps its indent."""
    text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", text.replace("\u2029", "\n\n"))).rstrip()
    opening = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, opening) + 1 :]


def tidy_line(text: str) -> str:
    line = " ".join(_INVISIBLE.sub("", tidy_text(text)).split())
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PILE.split(line))


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, spacing or apostrophes."""
    return tidy_line(name).casefold().replace("’", "'")


def clean_text(text: str, what: str, limit: int, *, required: bool = True) -> str:
    text = tidy_text(text)
    if required and not text:
        raise Refusal(f"{what} cannot be empty.", code="empty")
    if len(text) > limit:
        raise Refusal(
            f"{what} can have at most {limit:,} characters, and this has {len(text):,}.",
            code="too-long",
        )
    return text


def clean_line(
    text: str, what: str, limit: int = limits.NAME_CHARACTERS, *, required: bool = True
) -> str:
    return clean_text(tidy_line(text), what, limit, required=required)


def clean_moment(moment: datetime | None, what: str) -> datetime | None:
    """In UTC, since PostgreSQL takes fewer offsets than can be typed."""
    if moment and not 1900 <= moment.year <= 2999:
        raise Refusal(f"{what}'s year must be from 1900 to 2999.", code="year-out-of-range")
    return moment and moment.astimezone(UTC)


def whole_number(text: str | None) -> int | None:
    """A count or a version from an address, or None if it is anything else."""
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else None
