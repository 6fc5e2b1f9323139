import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

from campaigns.prose.counting import HAN_AND_KANA
from campaigns.prose.parsing import Run, Style, parse
from campaigns.prose.rendering import render_runs

_LETTER = rf"[^\W{HAN_AND_KANA}]"
_TOKEN = re.compile(rf"(\s*)({_LETTER}+(?:['’-]{_LETTER}+)*|\S|$)")
# Matching is worse than quadratic, so a longer changed stretch is shown as replaced whole.
_MOST_TOKENS = 1200


@dataclass(frozen=True)
class _Token:
    """A word or a mark with the space before it. An empty one starts a block."""

    text: str
    style: Style
    quoted: bool
    space: str = field(default="", compare=False)


@lru_cache(maxsize=128)
def render_diff(old: str, new: str) -> str:
    """The new text, with what went in `<del>` and what came in `<ins>`."""
    blocks: list[tuple[bool, list[tuple[str, _Token]]]] = []
    for tag, token in _changes(list(_tokens(old)), list(_tokens(new))):
        if token.text:
            blocks[-1][1].append((tag, token))
        elif tag == "del" and blocks:
            blocks[-1][1].append((tag, _Token("¶ ", Style(), token.quoted, " ")))
        else:
            blocks.append((token.quoted, []))
    return "".join(
        f"<blockquote><p>{_marked(tokens)}</p></blockquote>"
        if quoted
        else f"<p>{_marked(tokens)}</p>"
        for quoted, tokens in blocks
        if tokens
    )


def _tokens(text: str) -> Iterator[_Token]:
    for block in parse(text):
        yield _Token("", Style(), block.quoted)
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
    if max(len(old), len(new)) <= _MOST_TOKENS:
        for in_old, in_new, size in SequenceMatcher(None, old, new).get_matching_blocks():
            kept = new[in_new : in_new + size]
            # A lone "the" or comma that two passages happen to share would only shred the diff.
            if size > 1 or (size == 1 and not 0 < len(kept[0].text) <= 3):
                yield old[old_at:in_old], new[new_at:in_new], kept
                old_at, new_at = in_old + size, in_new + size
    yield old[old_at:], new[new_at:], []


def _shared_length(old: list[_Token], new: list[_Token]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def _marked(tokens: list[tuple[str, _Token]]) -> str:
    pieces = []
    for tag, group in groupby(tokens, lambda pair: pair[0]):
        first, *rest = (token for _, token in group)
        runs = [Run(first.text, first.style)]
        for token in rest:
            between = token.style if token.style == runs[-1].style else Style()
            runs += [Run(token.space, between), Run(token.text, token.style)]
        html = render_runs(runs)
        pieces.append(render_runs([Run(first.space, Style())]))
        pieces.append(f"<{tag}>{html}</{tag}>" if tag else html)
    return "".join(pieces)
