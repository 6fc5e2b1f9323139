"""Story text for a Markdown reader, which finds lists, tags and code where the site does not."""

import re
from collections.abc import Sequence

from campaigns.prose.parsing import Run, Style, parse

_INLINE = re.compile(r"[\\`*_\[\]<~|]|&(?=#?\w+;)|!$")
_OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[#>+=-]))", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def markdown_line(text: str) -> str:
    """A name or a title, which has no markup of its own."""
    return _guard_lines(_escape(" ".join(text.split()))).replace(" #", r" \#")


def markdown(text: str) -> str:
    blocks = []
    for block in parse(text):
        lines = [line.rstrip() for line in _guard_lines(_inline(block.runs)).split("\n")]
        blocks.append("  \n".join(f"> {line}" if block.quoted else line for line in lines))
    return "\n\n".join(blocks)


def _escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def _guard_lines(text: str) -> str:
    indented = _INDENT.sub(lambda indent: "\xa0" * len(indent[0].expandtabs(4)), text)
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", indented)


def _marks(style: Style) -> list[tuple[str, str]]:
    """What opens and closes each of a run's styles."""
    href = re.sub(r"[()]|&(?=#?\w+;)", r"\\\g<0>", style.href)
    return [
        *[("*", "*")] * style.emphasis,
        *[("**", "**")] * style.strong,
        *[("[", f"]({href})")] * bool(href),
    ]


def _inline(runs: Sequence[Run]) -> str:
    wanted = [_marks(run.style) for run in runs]
    pieces: list[str] = []
    opened: list[tuple[str, str]] = []
    for index, run in enumerate(runs):
        while any(mark not in wanted[index] for mark in opened):
            pieces.append(opened.pop()[1])
        # The style that lasts longest opens first, so that the marks nest as they were typed.
        ends = {
            mark: next((i for i in range(index, len(runs)) if mark not in wanted[i]), len(runs))
            for mark in wanted[index]
            if mark not in opened
        }
        for mark in sorted(ends, key=ends.__getitem__, reverse=True):
            opened.append(mark)
            pieces.append(mark[0])
        pieces.append(_escape(run.text))
    return "".join([*pieces, *(mark[1] for mark in reversed(opened))])
