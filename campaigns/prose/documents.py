"""Headings and lists, for the texts that GMs paste from their own documents."""

import re
from functools import lru_cache

from campaigns.prose.allowance import MOST_SIGNS, within_allowance
from campaigns.prose.parsing import blocks_of, styled
from campaigns.prose.runs import Block
from campaigns.text import tidy_text

_DEEPEST_LIST = 4
# Word pastes its bullets as "·", "o", "§" or a private character, and then a tab.
_OPENING = re.compile(
    r"(?P<indent>[ \t\xa0]*+)(?:(?P<hashes>#{1,6})|(?P<number>[1-9][0-9]{0,3})[.)]"
    r"|[-*+](?![-*+ ]*+$)|[•◦▪■●○‣·\uf0a7\uf0b7]|[o§](?=\t))[ \t\xa0]++(?=\S)"
)
_GUARDED = re.compile(r"^(\s*+)(?:\\(?=[#+-])|([0-9]++)\\(?=[.)]))")


@lru_cache(maxsize=64)
def parse_document(text: str, most_signs: int = MOST_SIGNS) -> tuple[Block, ...]:
    parsed, as_typed = within_allowance(tidy_text(text), most_signs)
    outline = _Outline()
    for line in parsed.split("\n"):
        outline.read(line)
    outline.end_block()
    return (*outline.blocks, *as_typed)


def plain_document(text: str) -> str:
    """The words that a reader sees, with a bullet or a number to keep a list's items apart."""
    return "\n\n".join(
        [
            (f"{block.number}. " if block.number else "• " if block.depth else "")
            + "".join([run.text for run in block.runs])
            for block in parse_document(text)
        ]
    )


class _Outline:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        # The hashes of each heading that the text is now under.
        self.headings: list[int] = []
        # For each open list, the indent of its last item and its number, as shown and as typed.
        self.lists: list[tuple[int, int, int]] = []
        # Of the paragraph being read, or of the last item if a list is open.
        self.lines: list[str] = []

    def read(self, line: str) -> None:
        if not line or line.isspace():
            self.end_block()
            return
        if opening := _OPENING.match(line):
            indent, hashes, number = opening.groups()
            words = line[opening.end() :]
            if hashes and len(indent) < 4:
                self._add_heading(len(hashes), words)
                return
            if not hashes and self._open_item(len(indent.expandtabs(4)), int(number or 0)):
                self.lines.append(words)
                return
        if self.lists and self.lines and line[0].isspace():
            line = line.lstrip()
        elif self.lists:
            self.end_block()
            self.lists.clear()
        self.lines.append(_GUARDED.sub(r"\1\2", line) if "\\" in line else line)

    def end_block(self) -> None:
        if not self.lines:
            return
        source = "\n".join(self.lines)
        self.lines.clear()
        if self.lists:
            self.blocks.append(Block(styled(source), False, 0, len(self.lists), self.lists[-1][1]))
        else:
            self.blocks += blocks_of([source])

    def _add_heading(self, hashes: int, words: str) -> None:
        """Levels are counted as they nest, so that none is skipped, whatever was typed."""
        self.end_block()
        self.lists.clear()
        while self.headings and self.headings[-1] >= hashes:
            self.headings.pop()
        self.headings.append(hashes)
        words = words.rstrip().removesuffix(" " + "#" * hashes)
        self.blocks.append(Block(styled(words), False, len(self.headings)))

    def _open_item(self, indent: int, number: int) -> bool:
        """A number must be 1 or the next of its list, so that "1370. The war" is no item."""
        depth = 0
        while depth < min(len(self.lists), _DEEPEST_LIST - 1) and self.lists[depth][0] + 1 < indent:
            depth += 1
        _, last, typed = self.lists[depth] if depth < len(self.lists) else (0, 0, 0)
        if number not in (0, 1, last + 1):
            return False
        self.end_block()
        # Writers of Markdown often number every item 1.
        self.lists[depth:] = [(indent, last + 1 if number == typed == 1 else number, number)]
        return True
