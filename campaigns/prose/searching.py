"""Finding words without case, accents or punctuation, and showing where they matched."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate

from campaigns.prose.folding import fold, fold_each
from campaigns.prose.parsing import plain
from campaigns.text import tidy_line

__all__ = [
    "EXCERPT_CHARACTERS",
    "JOINERS",
    "MOST_TERMS",
    "fold",
    "mark_excerpt",
    "pattern_of",
    "render_excerpt",
    "search_terms",
    "words_of",
]

MOST_TERMS = 8
EXCERPT_CHARACTERS = 260
# A word is found with or without these inside it: "oconnor" finds "O'Connor".
JOINERS = "'-"
_LEAD_IN = 70
# Spaces and punctuation, as they are once folded. Emoji and vowel signs are neither.
_GAP = (
    r"[\s!-/:-@\[-`{-~¡§«¶·»¿՝՞։־׀׃׳״،؛؟٪-٭۔।॥๚๛၊။።-፨។៕\u2000-\u206f\u2e00-\u2e4f、-〃〈-】〔-〟・]"
)
_GAPS = re.compile(f"({_GAP}+)")
_QUOTATION_MARK = re.compile("[„«»「」『』]")
# These part two words as a space would, except inside a number.
_PAUSE = re.compile(r"(?<!\d),|,(?!\d)|[;،、。—]|\.{3}")


def search_terms(query: str) -> list[str]:
    """Each word, or each phrase in quotation marks. Signs are sought only if there is no word."""
    terms = []
    quoted = _QUOTATION_MARK.sub('"', fold(tidy_line(query)))
    for phrase, word in re.findall(r'"([^"]*)"|([^\s"]+)', quoted):
        terms += [phrase.strip(), *_PAUSE.sub(" ", word).split()]
    terms = list(dict.fromkeys(filter(None, terms)))
    return (list(filter(words_of, terms)) or terms)[:MOST_TERMS]


def words_of(term: str) -> list[str]:
    return list(filter(None, _GAPS.split(term)[::2]))


@lru_cache(maxsize=64)
def pattern_of(term: str) -> re.Pattern[str]:
    """It finds a term's words, in order, in folded text, whatever punctuation lies among them."""
    pieces = _GAPS.split(term)
    pattern = ""
    for gap, word in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if pattern and word:
            pattern += _GAP + ("++" if " " in gap else "*+")
        pattern += f"[{JOINERS}]*+".join(map(re.escape, word))
    return re.compile(pattern or re.escape(term))


def render_excerpt(text: str, terms: Sequence[str]) -> str:
    """The words around the first match, with every match marked."""
    return mark_excerpt(plain(text), terms)


def mark_excerpt(text: str, terms: Sequence[str]) -> str:
    """As `render_excerpt`, for text that has no markup."""
    text = " ".join(text.split())
    pieces = fold_each(text)
    # Where each character ends in the folded text.
    folded, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    patterns = [
        re.compile(re.escape(term)) if term in folded else pattern_of(term)
        for term in terms
        if term
    ]
    found = [match.start() for pattern in patterns if (match := pattern.search(folded))]
    first = bisect_right(ends, min(found)) if found else 0
    start = 0 if first <= _LEAD_IN else text.find(" ", first - _LEAD_IN, first) + 1 or first
    stop = start + EXCERPT_CHARACTERS
    marked: set[int] = set()
    for pattern in patterns:
        for match in pattern.finditer(folded):
            if (opening := bisect_right(ends, match.start())) >= stop:
                break
            # To the end of its last character, and of any accents on that.
            closing = bisect_right(ends, ends[bisect_left(ends, match.end())])
            marked.update(range(opening, min(closing, stop)))
    html = "".join(
        f"<mark>{escape(character)}</mark>" if index in marked else escape(character)
        for index, character in enumerate(text[start:stop], start)
    )
    return "…" * (start > 0) + html.replace("</mark><mark>", "") + "…" * (stop < len(text))
