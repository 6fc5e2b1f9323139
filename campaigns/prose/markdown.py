"""Story text for a Markdown reader, which finds lists, tags and code where the site does not."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from campaigns.prose.direction import reads_from_right
from campaigns.prose.documents import parse_document
from campaigns.prose.emphasis import is_punctuation
from campaigns.prose.parsing import parse
from campaigns.prose.runs import UNSTYLED, Block, Run

_INLINE = re.compile(r"[\\`*_\[\]<~|]|&(?=#?\w+;)|!$")
_IN_ADDRESS = re.compile(r"[()]|&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(?:\d++(?=[.)](?:\s|$))|(?=[#>+=-]))", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
# The fields of a style that are written as marks.
_EMPHASIS, _STRONG, _HREF = range(3)
_STARS, _TAGS = ("*", "**"), ("em", "strong")


def markdown_line(text: str) -> str:
    """A name or a title, which has no markup of its own."""
    return _guard_lines(_escape(" ".join(text.split()))).replace(" #", r" \#")


def markdown(text: str) -> str:
    return _markdown(parse(text), 0)


def markdown_document(text: str, under: int = 1) -> str:
    """With headings and lists. `under` is the level of the file's own heading above the text."""
    return _markdown(parse_document(text), under)


def _markdown(blocks: Sequence[Block], under: int) -> str:
    passages = []
    for is_list, group in groupby(blocks, lambda block: block.depth > 0):
        for passage in ["\n".join(_items(*group))] if is_list else (_one(b, under) for b in group):
            # Markdown has no mark of its own for this.
            turned = reads_from_right(passage)
            passages.append(f'<div dir="rtl">\n\n{passage}\n\n</div>' if turned else passage)
    return "\n\n".join(passages)


def _one(block: Block, under: int) -> str:
    if block.heading:
        words = _lines(block)[0].replace(" #", r" \#")
        return f"{'#' * min(under + block.heading, 6)} {words}"
    return "> " + "  \n> ".join(_lines(block)) if block.quoted else "  \n".join(_lines(block))


def _items(*items: Block) -> Iterator[str]:
    # Where the words of each open item begin.
    margins = [0]
    stops: dict[int, str] = {}
    for item in items:
        if item.number == 1:
            # Only a change of stop parts a numbered list from the one just before it.
            follows = len(margins) > item.depth and stops.get(item.depth) == "."
            stops[item.depth] = ")" if follows else "."
        del margins[item.depth :]
        sign = f"{item.number}{stops[item.depth]}" if item.number else "-"
        opening = f"{' ' * margins[-1]}{sign} "
        margins.append(len(opening))
        yield opening + f"  \n{' ' * len(opening)}".join(_lines(item))


def _lines(block: Block) -> list[str]:
    return [line.rstrip() for line in _guard_lines(_inline(block.runs)).split("\n")]


def _escape(text: str) -> str:
    return _INLINE.sub(_backslashed, text)


def _backslashed(match: re.Match[str]) -> str:
    return "\\" + match[0]


def _guard_lines(text: str) -> str:
    indented = _INDENT.sub(lambda indent: "\xa0" * len(indent[0].expandtabs(4)), text)
    return _OPENS_A_BLOCK.sub(lambda opening: opening[0] + "\\", indented)


def _inline(runs: Sequence[Run]) -> str:
    texts = [_escape(run.text) for run in runs]
    if len(runs) == 1 and runs[0].style == UNSTYLED:
        return texts[0]
    pieces: list[str] = []
    # For each open mark: its field, the run that it closes before, and what closes it.
    opened: list[tuple[int, int, str]] = []
    for index, (_, style) in enumerate(runs):
        has_closed = False
        while opened and opened[-1][1] == index:
            pieces.append(opened.pop()[2])
            has_closed = pieces[-1][-1] == "*"
        limit = opened[-1][1] if opened else len(runs)
        held = [field for field, _, _ in opened]
        fresh = [
            field for field in (_EMPHASIS, _STRONG, _HREF) if style[field] and field not in held
        ]
        # The style that lasts longest opens first, so that the marks nest as they were typed.
        for field, end in sorted(
            ((field, _end(runs, index, limit, field)) for field in fresh), key=lambda x: -x[1]
        ):
            if field == _HREF:
                opening, closing = "[", f"]({_IN_ADDRESS.sub(_backslashed, style.href)})"
            elif not has_closed and _stars_would_pair(runs, index, end, bool(held)):
                opening = closing = _STARS[field]
            else:
                opening, closing = f"<{_TAGS[field]}>", f"</{_TAGS[field]}>"
            pieces.append(opening)
            opened.append((field, end, closing))
        pieces.append(texts[index])
    return "".join([*pieces, *(closing for _, _, closing in reversed(opened))])


def _end(runs: Sequence[Run], start: int, limit: int, field: int) -> int:
    value, end = runs[start].style[field], start + 1
    while end < limit and runs[end].style[field] == value:
        end += 1
    return end


def _stars_would_pair(runs: Sequence[Run], start: int, end: int, is_nested: bool) -> bool:
    """CommonMark sees no emphasis in "**危ない！**と", so there it must be written as a tag."""
    before = runs[start - 1].text[-1] if start else " "
    after = runs[end].text[0] if end < len(runs) else " "
    first, last = runs[start], runs[end - 1]
    if first.text[0].isspace() or last.text[-1].isspace():
        return False
    opens = before.isspace() or (not is_nested and (is_punctuation(before) or _is_word(first, 0)))
    return opens and (after.isspace() or is_punctuation(after) or _is_word(last, -1))


def _is_word(run: Run, edge: int) -> bool:
    emphasis, strong, href, _ = run.style
    return not (href or (emphasis and strong) or is_punctuation(run.text[edge]))
