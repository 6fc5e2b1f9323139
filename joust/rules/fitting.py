"""Lays text out for a screen that nobody scrolls, with no browser to measure it.

Each width is a little more than the widest such letter in our typeface, so what fits here fits.
"""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

Item = TypeVar("Item")
LEADING = 1.2
# In lines of the smallest text, from the largest. hall.css has a class for each.
SIZES = (2.6, 2.1, 1.6, 1.25, 1.0)
_WIDTHS = {" ": 0.22, ".,'’ijl!:;-()": 0.37, "Ift1": 0.44, "rsz": 0.52, "ace": 0.57}
_WIDTHS |= {"mwM%@": 1.0, "W—ÆŒæœ": 1.15}


@lru_cache(maxsize=1024)
def _width_of(sign: str) -> float:
    if unicodedata.category(sign) in ("Mn", "Cf"):
        return 0
    letter = unicodedata.normalize("NFD", sign)[0]
    usual = 1.3 if ord(letter) > 0x24F else 0.69 if letter.islower() or letter.isdigit() else 0.86
    return next((width for signs, width in _WIDTHS.items() if letter in signs), usual)


def wrapped(text: str, width: float) -> list[str]:
    """As a browser would break it, in lines of so many ems."""
    lines, left = [""], width
    for word in text.split():
        if lines[-1] and sum(map(_width_of, f" {word}")) > left:
            lines, left = [*lines, ""], width
        for sign in f" {word}" if lines[-1] else word:
            if _width_of(sign) > left:
                lines, left = [*lines, ""], width
            lines[-1] += sign
            left -= _width_of(sign)
    return lines


def height_of(text: str, width: float, size: float = 1) -> float:
    return len(wrapped(text, width / size)) * LEADING * size


def size_for(text: str, width: float, height: float) -> int | None:
    """The index of the largest of `SIZES` at which it fits, if any does."""
    return next(
        (at for at, size in enumerate(SIZES) if height_of(text, width, size) <= height), None
    )


def paged(
    items: Iterable[Item], height: Callable[[Item], float], room: float, columns: int
) -> list[list[list[Item]]]:
    """Pages, of columns, of items."""
    filled: list[list[Item]] = []
    left = 0.0
    for item in items:
        if (needs := height(item)) > left:
            filled.append([])
            left = room
        filled[-1].append(item)
        left -= needs
    return [filled[at : at + columns] for at in range(0, len(filled), columns)]
