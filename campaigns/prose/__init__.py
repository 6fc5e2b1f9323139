"""Story text: emphasis, links and quotations. A document has headings and lists as well.

Text is parsed once into styled runs. Counting, rendering and diffs all work from those runs, so
they agree on what a reader sees.
"""

from campaigns.prose.counting import Count, count, gist
from campaigns.prose.diffing import render_diff
from campaigns.prose.direction import directed, isolated, move_label, reads_from_right
from campaigns.prose.documents import plain_document
from campaigns.prose.folding import fold
from campaigns.prose.markdown import markdown, markdown_document, markdown_line
from campaigns.prose.parsing import layout, plain
from campaigns.prose.rendering import render, render_document
from campaigns.prose.searching import mark_excerpt, render_excerpt, search_terms

__all__ = [
    "Count",
    "count",
    "directed",
    "fold",
    "gist",
    "isolated",
    "layout",
    "mark_excerpt",
    "markdown",
    "markdown_document",
    "markdown_line",
    "move_label",
    "plain",
    "plain_document",
    "reads_from_right",
    "render",
    "render_diff",
    "render_document",
    "render_excerpt",
    "search_terms",
]
