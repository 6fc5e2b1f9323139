import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from campaigns.prose.counting import HAN_AND_KANA
from campaigns.prose.direction import has_right_to_left, reads_from_right
from campaigns.prose.parsing import parse
from campaigns.prose.rendering import opening_of_link, render_paragraph, render_runs
from campaigns.prose.runs import UNSTYLED, Run, Style

_LETTER = rf"[^\W{HAN_AND_KANA}]"
_TOKEN = re.compile(rf"(\s*)({_LETTER}+(?:['’-]{_LETTER}+)*|\S|$)")
# Matching is worse than quadratic, so it gets so many steps. What is left is shown as replaced.
_STEPS_A_TOKEN = 60
_MOST_STEPS = 150_000


class _Token(NamedTuple):
    """A word or a mark. An empty one starts a block."""

    text: str
    style: Style
    quoted: bool
    # The space before it, which is not compared.
    space: str = ""


class _Matcher(SequenceMatcher[int]):
    def __init__(self, old: list[_Token], new: list[_Token]) -> None:
        numbers: dict[object, int] = {}
        a, b = ([numbers.setdefault(one[:3], len(numbers)) for one in side] for side in (old, new))
        super().__init__(None, a, b)
        self.steps_left = min(_STEPS_A_TOKEN * (len(a) + len(b)), _MOST_STEPS)
        places = self.b2j  # type: ignore[attr-defined]
        self.steps_to = [0, *accumulate(1 + len(places.get(number, ())) for number in a)]

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        steps = self.steps_to[-1 if ahi is None else ahi] - self.steps_to[alo]
        if steps > self.steps_left:
            return Match(alo, blo, 0)
        self.steps_left -= steps
        return super().find_longest_match(alo, ahi, blo, bhi)


@lru_cache(maxsize=128)
def render_diff(old: str, new: str) -> str:
    """The new text, with what went in `<del>` and what came in `<ins>`."""
    blocks: list[tuple[bool, list[tuple[str, _Token]]]] = []
    for tag, token in _changes(list(_tokens(old)), list(_tokens(new))):
        if token.text:
            blocks[-1][1].append((tag, token))
        elif tag == "del" and blocks:
            blocks[-1][1].append((tag, _Token("¶ ", UNSTYLED, token.quoted, " ")))
        else:
            blocks.append((token.quoted, []))
    may_turn = has_right_to_left(old + new)
    return "".join(
        render_paragraph(_linked(tokens), quoted, may_turn and _reads_from_right(tokens))
        for quoted, tokens in blocks
        if tokens
    )


def _tokens(text: str) -> Iterator[_Token]:
    for block in parse(text):
        yield _Token("", UNSTYLED, block.quoted)
        pending = ""
        for run in block.runs:
            for space, word in _TOKEN.findall(run.text):
                pending += space
                if word:
                    yield _Token(word, run.style, block.quoted, pending)
                    pending = ""


def _changes(old: list[_Token], new: list[_Token]) -> Iterator[tuple[str, _Token]]:
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    yield from (("", token) for token in new[:head])
    for gone, came, kept in _stretches(before, after):
        yield from (("del", token) for token in gone)
        yield from (("ins", token) for token in came)
        yield from (("", token) for token in kept)
    yield from (("", token) for token in new[len(new) - tail :])


def _stretches(old: list[_Token], new: list[_Token]) -> Iterator[tuple[list[_Token], ...]]:
    """What went, what came in its place, and what stayed after that."""
    old_at = new_at = 0
    for in_old, in_new, size in _Matcher(old, new).get_matching_blocks():
        kept = new[in_new : in_new + size]
        # A lone "the" or comma that two passages happen to share would only shred the diff.
        if size > 1 or (size == 1 and not 0 < len(kept[0].text) <= 3):
            yield old[old_at:in_old], new[new_at:in_new], kept
            old_at, new_at = in_old + size, in_new + size
    yield old[old_at:], new[new_at:], []


def _shared_length(old: list[_Token], new: list[_Token]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a[:3] != b[:3]), min(len(old), len(new)))


def _reads_from_right(tokens: list[tuple[str, _Token]]) -> bool:
    """As the new words do, if there are any."""
    shown = [pair for pair in tokens if pair[0] != "del"] or tokens
    return reads_from_right("".join([token.space + token.text for _, token in shown]))


def _linked(tokens: list[tuple[str, _Token]]) -> str:
    """A link opens once, however many changes it holds."""
    pieces = []
    for href, group in groupby(tokens, lambda pair: pair[1].style.href):
        stretches: list[str] = []
        for tag, stretch in groupby(group, itemgetter(0)):
            stretches += _marked(tag, [token for _, token in stretch])
        space, *rest = stretches
        pieces += [space, opening_of_link(href), *rest, "</a>" * bool(href)]
    return "".join(pieces)


def _marked(tag: str, tokens: list[_Token]) -> tuple[str, str]:
    """The space before these words, and the words."""
    runs = []
    for (emphasis, strong, _, _), (first, *rest) in groupby(tokens, itemgetter(1)):
        words = first.text + "".join([token.space + token.text for token in rest])
        runs += [Run(first.space, UNSTYLED), Run(words, Style(emphasis, strong))]
    html = render_runs(runs[1:])
    return runs[0].text.replace("\n", "<br>"), f"<{tag}>{html}</{tag}>" if tag else html
