"""Text that is as long as a form allows, and made to be hard to parse."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from random import Random

from benchmarks.measuring import Figure, ms
from benchmarks.stories import VOCABULARY
from campaigns import limits, prose
from campaigns.prose import documents, parsing, searching
from campaigns.refusal import Refusal
from joust.rules.roster import decode, read_roster
from joust.rules.roster.rows import MOST_ROWS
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
# The worst that have been found, each of which is repeated to the full length.
_REFRAINS = [
    *("[_", "*a* ", "*a*b", "a*", "*.", "*!*a", "*a**b***", "[a](http://a", '[a](http://a "'),
    *("http://é ", "http://a/(", "<a@b>", "\\*", "a\n\n", "*a*\n\n", "> a\nb\n", "א\n\n"),
    *("- a\n1. b\n", "# a\n", "\u0301\u0316", "ﷺ", "ก", "1"),
    "http://" + "".join(map(chr, range(0x4E00, 0x9000, 820))) + " ",
    "".join(map(chr, range(0x4E00, 0x4E65))),
]
# A list is hardest with as many rows and cells as it may have, since more are refused unread.
_CELLS = [",abcdefghij", ",é騎(b) - cd", ",a:-abnormal", ",", "\u0301\u0316", "( "]
MOST_TIMES_ORDINARY = 20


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


def _show(text: str) -> None:
    prose.render_document(text)
    prose.markdown_document(text)
    words = prose.plain_document(text)
    prose.fold(words)
    prose.mark_excerpt(words, prose.search_terms(text[:200]))


# Each reader, and the longest text that it can be sent.
READERS: dict[str, tuple[Callable[[str], object], int]] = {
    "post": (_tell, limits.POST_CHARACTERS),
    "post, as HTML alone": (prose.render, limits.POST_CHARACTERS),
    "chronicle entry, as HTML alone": (prose.render_document, limits.POST_CHARACTERS),
    "backstory": (_show, limits.BACKSTORY_CHARACTERS),
    "backstory, as HTML alone": (prose.render_document, limits.BACKSTORY_CHARACTERS),
    "cast": (
        lambda text: Scenario("T", "", "P", text).tidied().opening_world(),
        limits.BACKSTORY_CHARACTERS,
    ),
    "roster": (lambda text: read_roster(decode(text.encode())), limits.REQUEST_BYTES // 4),
}


def _ordinary_text(name: str, length: int) -> str:
    """Paragraphs of 60 words with no markup, or for a list, a name on each line."""
    chance = Random(0)
    size, end = (3, "\n") if name in ("cast", "roster") else (60, ".\n\n")
    passages = (" ".join(chance.choices(VOCABULARY, k=size)) for _ in range(length // size // 3))
    return "".join(passage.capitalize() + end for passage in passages)[:length]


def _hard_texts(length: int) -> Iterator[str]:
    yield from (hard_text(Random(seed), length) for seed in range(100))
    for refrain in _REFRAINS:
        yield (text := (refrain * length)[:length])
        # A line that passes the allowance is not parsed at all, so short ones are harder.
        yield "\n".join(text[start : start + 499] for start in range(0, length, 500))
    for cell, header in product(_CELLS, ("", "Name\n")):
        rest = (cell * length)[: length // MOST_ROWS - 5]
        yield header + "\n".join(f"x{number}{rest}" for number in range(MOST_ROWS - 1))
    yield f"[{'*a* ' * (length // 8)}](http://a/{'b' * (length // 2 - 12)})"


def _cost(reader: Callable[[str], object], text: str) -> float:
    """The processor's time, with nothing remembered from an earlier reading."""
    for cached in (parsing.parse, documents.parse_document, searching.pattern_of):
        cached.cache_clear()
    prose.render_diff.cache_clear()
    re.purge()
    start = time.process_time()
    with suppress(Refusal):
        reader(text)
    return time.process_time() - start


def parsers() -> Iterator[Figure]:
    for name, (reader, length) in READERS.items():
        suspects = sorted(_hard_texts(length), key=lambda text: _cost(reader, text))[-5:]
        texts = [_ordinary_text(name, length), *suspects]
        rounds = [[_cost(reader, text) for text in texts] for _ in range(5)]
        ordinary, *hard = map(min, zip(*rounds, strict=True))
        yield Figure(
            f"The hardest text of {length:,} characters: {name}",
            f"{ms(max(hard))}, or {max(hard) / ordinary:.0f} times",
            f"{ordinary * 1000:.1f} ms for ordinary text",
            f"{MOST_TIMES_ORDINARY} times",
            max(hard) <= MOST_TIMES_ORDINARY * ordinary,
        )
