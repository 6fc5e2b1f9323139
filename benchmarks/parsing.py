"""Text that is as long as a form allows, and made to be hard to parse."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from benchmarks.measuring import Figure, ms, seconds
from campaigns import limits, prose
from campaigns.refusal import Refusal
from joust.rules.roster import decode, read_roster
from matrix.rules.scenario import Scenario

_PIECES = [
    *"*_[]()<>\\\"'&#@:;,|-. \t\n\r0a",
    *(
        "**",
        "](",
        "\n\n",
        "\n> ",
        "https://",
        "https://a.example/",
        "mailto:",
        "a@",
        "word ",
        " - ",
    ),
    *("Name", "Rank", "normal", "Guy ", "\x00", "\u202e", "\ufeff", "e\u0301", "İ", "騎", "💥"),
]


def hard_text(chance: Random, length: int) -> str:
    """A few kinds of piece, again and again, which is what sends a parser backtracking."""
    pieces = chance.sample(_PIECES, chance.choice([1, 2, 2, 3, 3, 5, 12, len(_PIECES)]))
    if chance.random() < 0.5:
        return ("".join(pieces) * length)[:length]
    return "".join(chance.choices(pieces, k=length))[:length]


def _tell(text: str) -> None:
    prose.count(text)
    prose.render(text)
    prose.markdown(text)
    prose.gist(text)
    prose.render_excerpt(text, prose.search_terms(text[:200]))
    prose.render_diff(text[len(text) // 3 :] + text[: len(text) // 3], text)


# Each reader, and the longest text that it can be sent.
READERS: dict[str, tuple[Callable[[str], object], int]] = {
    "post": (_tell, limits.POST_CHARACTERS),
    "backstory": (prose.render, limits.BACKSTORY_CHARACTERS),
    "cast": (
        lambda text: Scenario("T", "", "P", text).tidied().opening_world(),
        limits.BACKSTORY_CHARACTERS,
    ),
    "roster": (lambda text: read_roster(decode(text.encode())), limits.REQUEST_BYTES // 4),
}


def _read(reader: Callable[[str], object], text: str) -> None:
    with suppress(Refusal):
        reader(text)


def parsers() -> Iterator[Figure]:
    for name, (reader, length) in READERS.items():
        texts = (hard_text(Random(seed), length) for seed in range(100))
        slowest = max(seconds(partial(_read, reader, text)) for text in texts)
        yield Figure(f"The slowest of 100 hard texts of {length:,} characters: {name}", ms(slowest))
