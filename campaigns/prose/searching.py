"""Comparing text without case or accents, and showing where it matched."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from campaigns.prose.parsing import plain
from campaigns.text import tidy_line

MOST_TERMS = 8
EXCERPT_CHARACTERS = 260
_LEAD_IN = 70
# Accents, and the optional vowel points of Hebrew and Arabic. Other scripts' marks are spelling.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\xad]")
# Letters that Unicode does not split into a base and an accent, and typographers' marks.
_ALIKE = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
    | {"’": "'", "‘": "'", "“": '"', "”": '"'}
)


def fold(text: str) -> str:
    return " ".join(_fold(text).split())


def search_terms(query: str) -> list[str]:
    """Each word, or each phrase in quotation marks."""
    found = re.findall(r'"([^"]*)"|([^\s"]+)', fold(tidy_line(query)))
    terms = (phrase.strip() or word for phrase, word in found)
    return list(dict.fromkeys(filter(None, terms)))[:MOST_TERMS]


def render_excerpt(text: str, terms: Sequence[str]) -> str:
    """The words around the first match, with every match marked."""
    text = " ".join(plain(text).split())
    pieces = [_fold(character) for character in text]
    folded, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    matched = {
        index
        for term in terms
        for match in re.finditer(re.escape(term), folded)
        for index in range(*match.span())
    }
    marks = [end - 1 in matched for end in ends]
    first = marks.index(True) if True in marks else 0
    start = 0 if first <= _LEAD_IN else text.find(" ", first - _LEAD_IN, first) + 1 or first
    stop = start + EXCERPT_CHARACTERS
    html = "".join(
        f"<mark>{escape(character)}</mark>" if is_marked else escape(character)
        for character, is_marked in zip(text[start:stop], marks[start:stop], strict=True)
    )
    return "…" * (start > 0) + html.replace("</mark><mark>", "") + "…" * (stop < len(text))


def _fold(text: str) -> str:
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return _ACCENT.sub("", split).translate(_ALIKE)
