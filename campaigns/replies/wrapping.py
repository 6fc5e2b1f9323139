"""Undoes the line breaks that a mail program put in, and keeps those that the writer did."""

import re
from itertools import groupby, pairwise
from unicodedata import east_asian_width

# Programs wrap at 70 to 78 columns, and no line that they wrapped is any longer.
_WIDEST, _USUAL, _NARROWEST = 80, 70, 60
_FLOWED_LINE = re.compile(r"(>*) ?(.*)", re.DOTALL)


def unflowed(text: str, *, deletes_spaces: bool = False) -> str:
    """RFC 3676: a line that ends in a space goes on, at the same depth of quotation."""
    lines: list[tuple[str, list[str]]] = []
    goes_on = False
    for quotes, words in (_FLOWED_LINE.findall(line)[0] for line in text.split("\n")):
        if not (goes_on and quotes == lines[-1][0] and words != "-- "):
            lines.append((quotes, []))
        goes_on = words.endswith(" ") and words != "-- "
        lines[-1][1].append(words[:-1] if goes_on and deletes_spaces else words)
    return "\n".join(f"{quotes}{' ' * bool(quotes)}{''.join(words)}" for quotes, words in lines)


def unwrapped(text: str, keywords: re.Pattern[str]) -> str:
    """A line was wrapped if the next word would not have fitted on it. So verse keeps its lines.

    A line that starts with one of a game's `keywords` is always the writer's own.
    """
    lines = text.split("\n")
    if any(_width(line.rstrip()) > _WIDEST and " " in line.strip() for line in lines):
        return text
    paragraphs = (list(group) for _, group in groupby(lines, _kind))
    return "\n".join(_joined(paragraph, keywords) for paragraph in paragraphs)


def _kind(line: str) -> tuple[bool, bool]:
    return bool(line.strip("> ")), line.startswith(">")


def _joined(lines: list[str], keywords: re.Pattern[str]) -> str:
    has_words, is_quoted = _kind(lines[0])
    if not has_words:
        return "\n".join(lines)
    room = max(_NARROWEST, min(max(map(_width, lines)), _USUAL))
    pieces = [lines[0].rstrip()]
    for above, line in pairwise(lines):
        words = line.lstrip("> ") if is_quoted else line
        # Chinese and Japanese are wrapped between any two characters.
        is_unspaced = _is_unspaced(above.rstrip()[-1]) and _is_unspaced(words[0])
        first = words[0] if is_unspaced else words.split(" ")[0]
        is_full = _width(above.rstrip()) + 1 + _width(first) > room
        if is_full and first and not keywords.match(words):
            pieces.append(" " * (not is_unspaced) + words.rstrip())
        else:
            pieces.append(f"\n{line.rstrip()}")
    return "".join(pieces)


def _is_unspaced(character: str) -> bool:
    return east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7a3"


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)
