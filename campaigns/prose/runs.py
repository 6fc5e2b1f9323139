"""What text is parsed into."""

from typing import NamedTuple


class Style(NamedTuple):
    emphasis: bool = False
    strong: bool = False
    href: str = ""
    bare_link: bool = False


class Run(NamedTuple):
    text: str
    style: Style


class Block(NamedTuple):
    """A paragraph or a quotation. In a document, it may also be a heading or a list's item."""

    runs: tuple[Run, ...]
    quoted: bool
    # Both count from 1: how deep a heading lies among the headings, or an item among the lists.
    heading: int = 0
    depth: int = 0
    # An item with no number has a bullet.
    number: int = 0


UNSTYLED = Style()
