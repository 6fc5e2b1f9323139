"""Which stars and underscores are emphasis: CommonMark's rules, less sums, faces and blanks."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

# Korean, and the scripts that put no space between words, with their punctuation.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7ff"
    "\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U000323af]"
)
_EYES = frozenset("^-<>;=~@+¬°•$")
_STARRED_OUT_LATER = re.compile(r"[^*\s]*+\s[^*]*+(?<=\w)\*++\w")

# Its place among a paragraph's pieces, its signs, and whether it may open and may close.
Mark = tuple[int, str, bool, bool]


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def roles(source: str, start: int, end: int) -> tuple[bool, bool]:
    """Whether this row of stars or underscores may open emphasis, and whether it may close it."""
    before = source[start - 1] if start else " "
    opens, closes, in_word = _roles(before, source[start], source[end : end + 1] or " ")
    # "f*ck this sh*t" has letters starred out, where "un*believ*able" has emphasis.
    return opens and not (in_word and _STARRED_OUT_LATER.match(source, end)), closes


@lru_cache(maxsize=4096)
def _roles(before: str, sign: str, after: str) -> tuple[bool, bool, bool]:
    opens, closes = not after.isspace(), not before.isspace()
    if sign == "*" and _UNSPACED.search(before + after):
        return opens, closes, False
    edge_before = not closes or is_punctuation(before)
    edge_after = not opens or is_punctuation(after)
    opens, closes = (
        opens and (edge_before or not edge_after),
        closes and (edge_after or not edge_before),
    )
    if sign == "_":
        is_face = before in _EYES and after in _EYES
        opens = opens and edge_before and before != after
        return opens and not is_face, closes and edge_after and not is_face, False
    ends_number, starts_number = before.isdigit() or before == ")", after.isdigit() or after == "("
    if ends_number and starts_number:
        return False, False, False
    in_word = not edge_before and not edge_after
    return opens and not (in_word and (ends_number or starts_number)), closes, in_word


def pairs(marks: Iterable[Mark], pieces: list[str]) -> Iterator[tuple[int, int, int]]:
    """The places of each two marks that pair, and how many signs of each are taken from `pieces`.

    A search that fails leaves a floor for the next of its kind, so no opener is passed often.
    """
    openers: list[Mark] = []
    floors: dict[tuple[str, int, bool], int] = {}
    for mark in marks:
        place, signs, opens, closes = mark
        if closes and openers:
            kind = (signs[0], len(signs) % 3, opens)
            floor, at = floors.get(kind, -1), len(openers)
            while at and pieces[place] and openers[at - 1][0] >= floor:
                at -= 1
                start, opening, _, may_close = openers[at]
                # CommonMark's rule of three, by which "*a**b**c*" nests.
                is_odd = (opens or may_close) and kind[1] and (len(opening) + len(signs)) % 3 == 0
                if opening[0] == signs[0] and not is_odd:
                    taken = min(len(pieces[start]), len(pieces[place]))
                    pieces[start], pieces[place] = pieces[start][taken:], pieces[place][taken:]
                    del openers[at + bool(pieces[start]) :]
                    yield start, place, taken
            if pieces[place]:
                floors[kind] = place
        if opens and pieces[place]:
            openers.append(mark)
