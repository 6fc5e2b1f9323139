"""Paragraphs and quotations."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from campaigns.prose.allowance import MOST_SIGNS, within_allowance
from campaigns.prose.inline import runs_of
from campaigns.prose.runs import UNSTYLED, Block, Run, Style
from campaigns.text import tidy_text

__all__ = ["Block", "Run", "Style", "blocks_of", "layout", "paragraphs", "parse", "plain", "styled"]

# A space or a word must follow, since ">50" is a number, and ">:(" and ">w<" are faces.
_QUOTE_MARK = re.compile(
    r"""^ {0,3}>(?: |$|(?=>*+\s|[*"“«]++\d|[*_"'“‘«„「『(\[¿¡—….]*+[^\W\d_](?!<)))""", re.MULTILINE
)
_BLANK_LINES = re.compile(r"\n\s*\n")
# Most paragraphs have none of these, and need no parser.
_MAY_BE_MARKUP = re.compile(r"[*_<\\]|:\S")


def paragraphs(text: str) -> list[list[str]]:
    """The lines of each paragraph."""
    return [paragraph.split("\n") for paragraph in _paragraphs(tidy_text(text))]


def layout(text: str) -> list[list[list[str]]]:
    """The words of each line of each paragraph: all that is left when spacing is ignored."""
    return [[line.split() for line in paragraph] for paragraph in paragraphs(text)]


@lru_cache(maxsize=256)
def parse(text: str, most_signs: int = MOST_SIGNS) -> tuple[Block, ...]:
    """Story text, in which list numbers, hashes and indents stay as typed."""
    parsed, as_typed = within_allowance(tidy_text(text), most_signs)
    return (*blocks_of(_paragraphs(parsed)), *as_typed)


def plain(text: str) -> str:
    """The words that a reader sees, without markup."""
    return "\n\n".join(["".join([run.text for run in block.runs]) for block in parse(text)])


def blocks_of(paragraphs: Iterable[str]) -> Iterator[Block]:
    for paragraph in paragraphs:
        if ">" not in paragraph:
            yield Block(styled(paragraph), False)
            continue
        for quoted, lines in groupby(paragraph.split("\n"), _is_quoted):
            source = "\n".join(lines)
            yield Block(styled(_QUOTE_MARK.sub("", source) if quoted else source), quoted)


def styled(source: str) -> tuple[Run, ...]:
    if not source:
        return ()
    return runs_of(source) if _MAY_BE_MARKUP.search(source) else (Run(source, UNSTYLED),)


def _paragraphs(tidied: str) -> list[str]:
    return _BLANK_LINES.split(tidied) if tidied else []


def _is_quoted(line: str) -> bool:
    return _QUOTE_MARK.match(line) is not None
