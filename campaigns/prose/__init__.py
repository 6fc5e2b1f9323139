"""Story text: emphasis, links and quotations, and nothing else.

Text is parsed once into styled runs. Counting, rendering and diffs all work from those runs, so
they agree on what a reader sees.
"""

from campaigns.prose.counting import Count, count, gist
from campaigns.prose.diffing import render_diff
from campaigns.prose.markdown import markdown, markdown_line
from campaigns.prose.parsing import layout, plain
from campaigns.prose.rendering import render
from campaigns.prose.searching import fold, render_excerpt, search_terms

__all__ = [
    "Count",
    "count",
    "fold",
    "gist",
    "layout",
    "markdown",
    "markdown_line",
    "plain",
    "render",
    "render_diff",
    "render_excerpt",
    "search_terms",
]
