"""Takes a template's layout out as it is loaded, so that no page or push carries it.

A line break in an HTML template, with its indentation, is one space. It is nothing just inside
an element, or before a line that only steers, such as `{% if … %}`. So however a slot is laid
out, it is `:empty` when it has nothing to show.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

_VERBATIM = re.compile(r"(<textarea\b.*?</textarea>|<pre\b.*?</pre>)", re.DOTALL)
_COMMENT_LINE = re.compile(r"^ *\{#(?:(?!#\}).)*#\}\n", re.MULTILINE | re.DOTALL)
_STEERING = r"\{% (?:if|elif|else|for|empty|with|part|for_reader|end\w+)\b(?:(?!%\}).)*%\}$"
_BREAK_BEFORE = re.compile(rf"\n *(?=</|{_STEERING})", re.MULTILINE)
_BREAK_AFTER = re.compile(r"(<(?!(?:br|img|input)\b)\w(?:\{%.*?%\}|[^<>])*+>)\n *")
_BREAK = re.compile(r"\n\s*")


def without_layout(source: str) -> str:
    pieces = _VERBATIM.split(source)
    for index in range(0, len(pieces), 2):
        piece = _BREAK_BEFORE.sub("", _COMMENT_LINE.sub("", pieces[index]))
        pieces[index] = _BREAK.sub(" ", _BREAK_AFTER.sub(r"\1", piece))
    return "".join(pieces)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return without_layout(source) if origin.name.endswith(".html") else source
