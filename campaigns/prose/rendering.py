"""HTML is built from escaped runs, so nothing that was typed can become a tag."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from campaigns.prose.allowance import signs_shown
from campaigns.prose.direction import has_right_to_left, runs_read_from_right
from campaigns.prose.documents import parse_document
from campaigns.prose.parsing import parse
from campaigns.prose.runs import UNSTYLED, Block, Run

_FROM_THE_RIGHT = ' dir="rtl"'
_BETWEEN_ITEMS = Run(" ", UNSTYLED)


def render(text: str) -> str:
    return _render(parse(text, signs_shown(text)), 0, has_right_to_left(text))


def render_document(text: str, under: int = 1) -> str:
    """With headings and lists. `under` is the level of the page's own heading above the text."""
    return _render(parse_document(text, signs_shown(text)), under, has_right_to_left(text))


def render_runs(runs: Iterable[Run]) -> str:
    pieces = []
    link = ""
    for text, (emphasis, strong, href, _) in runs:
        # A link opens once, however many runs it holds.
        if href != link:
            pieces.append("</a>" * bool(link) + opening_of_link(href))
            link = href
        html = escape(text).replace("\n", "<br>")
        if emphasis:
            html = f"<em>{html}</em>"
        pieces.append(f"<strong>{html}</strong>" if strong else html)
    return "".join(pieces) + "</a>" if link else "".join(pieces)


def opening_of_link(href: str) -> str:
    return f'<a href="{escape(href)}" rel="nofollow noopener ugc">' if href else ""


def render_paragraph(html: str, quoted: bool, from_the_right: bool) -> str:
    direction = _FROM_THE_RIGHT if from_the_right else ""
    if quoted:
        return f"<blockquote{direction}><p>{html}</p></blockquote>"
    return f"<p{direction}>{html}</p>"


def _render(blocks: Sequence[Block], under: int, may_turn: bool) -> str:
    pieces = []
    for is_list, group in groupby(blocks, lambda block: block.depth > 0):
        if is_list:
            pieces.append(_render_lists(list(group), may_turn))
            continue
        for runs, quoted, heading, _, _ in group:
            html, from_the_right = render_runs(runs), may_turn and runs_read_from_right(runs)
            if heading:
                tag = f"h{min(under + heading, 6)}"
                pieces.append(f"<{tag}{_FROM_THE_RIGHT * from_the_right}>{html}</{tag}>")
            else:
                pieces.append(render_paragraph(html, quoted, from_the_right))
    return "".join(pieces)


def _render_lists(items: Sequence[Block], may_turn: bool) -> str:
    """A list takes its direction from all its items, so that its bullets stay on one side."""
    pieces: list[str] = []
    opened: list[str] = []
    # For each outermost list, the place of its opening tag and all its runs.
    outermost: list[tuple[int, list[Run]]] = []
    for runs, _, _, depth, number in items:
        tag = "ol" if number else "ul"
        while len(opened) > depth or (len(opened) == depth and (opened[-1] != tag or number == 1)):
            pieces.append(f"</li></{opened.pop()}>")
        if not opened:
            outermost.append((len(pieces), []))
        if len(opened) < depth:
            opened.append(tag)
            pieces.append(f"<{tag}>")
        else:
            pieces.append("</li>")
        pieces.append(f"<li>{render_runs(runs)}")
        if may_turn:
            outermost[-1][1].extend((*runs, _BETWEEN_ITEMS))
    for place, words in outermost:
        if words and runs_read_from_right(words):
            pieces[place] = f"{pieces[place][:-1]}{_FROM_THE_RIGHT}>"
    return "".join([*pieces, *(f"</li></{tag}>" for tag in reversed(opened))])
