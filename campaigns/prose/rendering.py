"""HTML is built from escaped runs, so nothing that was typed can become a tag."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from campaigns.prose.parsing import Run, parse


def render(text: str) -> str:
    return "".join(
        f"<blockquote><p>{render_runs(block.runs)}</p></blockquote>"
        if block.quoted
        else f"<p>{render_runs(block.runs)}</p>"
        for block in parse(text)
    )


def render_runs(runs: Iterable[Run]) -> str:
    pieces = []
    for style, group in groupby(runs, lambda run: run.style):
        html = escape("".join(run.text for run in group)).replace("\n", "<br>")
        if style.emphasis:
            html = f"<em>{html}</em>"
        if style.strong:
            html = f"<strong>{html}</strong>"
        if style.href:
            html = f'<a href="{escape(style.href)}" rel="nofollow noopener ugc">{html}</a>'
        pieces.append(html)
    return "".join(pieces)
