"""Text without case or accents. Rows store it, so its form cannot change without a migration."""

import re
import unicodedata
from itertools import groupby

# Accents, and the optional vowel points of Hebrew and Arabic. Other scripts' marks are spelling.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\xad]+")
# Letters that Unicode does not split into a base and an accent, and typographers' marks.
_ALIKE = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"} | {
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
}
_SLICE = 32
_MAY_BE_MARKS = re.compile(rf"[^\w\x00-\x7f]{{{_SLICE},}}")


def fold(text: str) -> str:
    return " ".join(fold_letters(text).split())


def fold_letters(text: str) -> str:
    """As `fold`, with the spacing left alone."""
    if text.isascii():
        return text.lower()
    folded = _ACCENTS.sub("", decomposed(decomposed(text).casefold()))
    for letter, alike in _ALIKE.items():
        folded = folded.replace(letter, alike)
    return folded


def fold_each(text: str) -> list[str]:
    """What each character folds to, for finding a match's place in the text itself."""
    folded = {character: fold_letters(character) for character in set(text)}
    return [folded[character] for character in text]


def decomposed(text: str) -> str:
    """Unicode's NFKD. Python orders a pile of marks in quadratic time, so it is given none."""
    if unicodedata.is_normalized("NFKD", text):
        return text
    slices = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
    split = "".join([unicodedata.normalize("NFKD", one) for one in slices])
    if unicodedata.is_normalized("NFKD", split):
        return split
    return unicodedata.normalize("NFKD", _MAY_BE_MARKS.sub(_in_order, split))


def _in_order(match: re.Match[str]) -> str:
    piles = groupby(match[0], lambda character: unicodedata.combining(character) > 0)
    return "".join("".join(sorted(pile, key=unicodedata.combining)) for _, pile in piles)
