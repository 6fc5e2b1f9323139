import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt

from campaigns.text import tidy_text


class Style(NamedTuple):
    emphasis: bool = False
    strong: bool = False
    href: str = ""
    bare_link: bool = False


class Run(NamedTuple):
    text: str
    style: Style


class Block(NamedTuple):
    runs: tuple[Run, ...]
    quoted: bool


class _InlineMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))

    def normalizeLinkText(self, link: str) -> str:
        return link


_markdown = _InlineMarkdown("zero", {"linkify": True})
_markdown.enable(["autolink", "emphasis", "escape", "link", "linkify"])
if _markdown.linkify:
    # Otherwise a missing space, as in "he ran.to the mill", makes a link.
    _markdown.linkify.set({"fuzzy_link": False, "fuzzy_email": False})

_QUOTE_MARK = re.compile(r"^ {0,3}> ?")
# Most paragraphs have none of these, and need no parser.
_MAY_BE_MARKUP = re.compile(r"[*_\[<\\]|:\S|//")


def paragraphs(text: str) -> list[list[str]]:
    """The lines of each paragraph."""
    lines = tidy_text(text).split("\n")
    return [list(group) for filled, group in groupby(lines, lambda x: bool(x.strip())) if filled]


def layout(text: str) -> list[list[list[str]]]:
    """The words of each line of each paragraph: all that is left when spacing is ignored."""
    return [[line.split() for line in paragraph] for paragraph in paragraphs(text)]


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[Block, ...]:
    """Only inline Markdown is parsed, so list numbers, hashes and indents stay as typed."""
    return tuple(
        Block(tuple(_runs("\n".join(_QUOTE_MARK.sub("", line) for line in lines))), quoted)
        for paragraph in paragraphs(text)
        for quoted, lines in groupby(paragraph, lambda line: bool(_QUOTE_MARK.match(line)))
    )


def plain(text: str) -> str:
    """The words that a reader sees, without markup."""
    return "\n\n".join("".join(run.text for run in block.runs) for block in parse(text))


def _runs(source: str) -> Iterator[Run]:
    styles = [Style()]
    if source and not _MAY_BE_MARKUP.search(source):
        yield Run(source, Style())
        return
    for token in _markdown.parseInline(source)[0].children or ():
        if token.nesting < 0:
            styles.pop()
        elif token.type == "em_open":
            styles.append(styles[-1]._replace(emphasis=True))
        elif token.type == "strong_open":
            styles.append(styles[-1]._replace(strong=True))
        elif token.type == "link_open":
            href = str(token.attrs["href"])
            styles.append(styles[-1]._replace(href=href, bare_link=token.info == "auto"))
        elif token.type == "hardbreak":
            yield Run("\n", styles[-1])
        elif token.content:
            yield Run(token.content, styles[-1])
