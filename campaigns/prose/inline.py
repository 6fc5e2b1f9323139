"""Emphasis and links, found in one pass over a paragraph."""

import re
from collections.abc import Iterable

from campaigns.prose import addresses, emphasis
from campaigns.prose.runs import UNSTYLED, Run, Style

_TOKEN = re.compile(
    r"(?=[*_\[\]<\\:hHmM])(?:"
    # The arms of a shrug, a starry-eyed face, and the folders after a drive's letter.
    r"(?P<drawn>(?<=[¯‾/])\\_|_/[¯‾]|(?<!\S)\*_\*(?!\S)|(?<=\b[A-Z]):\\[^\s*]*+(?<!\\))"
    r"|(?P<mark>\*++|_++)"
    r"|(?P<escape>(?<!\\)\\++(?=[*_\[\]<>]))"
    r"|(?P<opening>\[)"
    r"|(?P<closing>\])"
    rf"|(?P<angled>{addresses.ANGLED})"
    rf"|(?P<bare>{addresses.BARE}))"
)
_UNLINKED = {(soft, loud): Style(soft, loud) for soft in (False, True) for loud in (False, True)}


def runs_of(source: str) -> tuple[Run, ...]:
    return _Paragraph(source).runs()


class _Paragraph:
    """Its text is cut into pieces, and markup is noted against their places."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces: list[str] = []
        self.marks: list[emphasis.Mark] = []
        # For each open bracket, its place and how many marks came before it.
        self.brackets: list[tuple[int, int]] = []
        self.links: dict[int, tuple[str, bool]] = {}
        # How many more emphases, and strong ones, are open from each place on.
        self.soft: dict[int, int] = {}
        self.loud: dict[int, int] = {}
        self.in_underscores = False

    def runs(self) -> tuple[Run, ...]:
        self._cut()
        if len(self.marks) > 1:
            self._pair(self.marks)
        if not (self.links or self.soft or self.loud):
            return (Run("".join(self.pieces), UNSTYLED),)
        runs: list[Run] = []
        texts: list[str] = []
        current, soft, loud = UNSTYLED, 0, 0
        for place, piece in enumerate(self.pieces):
            soft += self.soft.get(place, 0)
            loud += self.loud.get(place, 0)
            if piece:
                link = self.links.get(place)
                style = Style(soft > 0, loud > 0, *link) if link else _UNLINKED[soft > 0, loud > 0]
                if texts and style != current:
                    runs.append(Run("".join(texts), current))
                    texts = []
                texts.append(piece)
                current = style
        return (*runs, Run("".join(texts), current))

    def _cut(self) -> None:
        source, pieces = self.source, self.pieces
        cut = end = 0
        while token := _TOKEN.search(source, end):
            kind, text = token.lastgroup, token[0]
            start, end = token.span()
            # Where this token will lie, after the text before it.
            place = len(pieces) + 1
            if kind == "mark":
                opens, closes = emphasis.roles(source, start, end)
                if not (opens or (closes and self.marks)):
                    continue
                self.marks.append((place, text, opens, closes))
                if text[0] == "_":
                    self.in_underscores = not closes
            elif kind == "opening":
                self.brackets.append((place, len(self.marks)))
            elif kind == "closing":
                bracket = self.brackets.pop() if self.brackets else None
                if not (bracket and (target := addresses.TARGET.match(source, end))):
                    continue
                text, end = "", target.end()
                self._link(*bracket, addresses.href_of_target(target))
            elif kind == "escape":
                escaped = source[end : end + len(text) % 2]
                text, end = text[: len(text) // 2] + escaped, end + len(escaped)
            elif kind == "angled":
                text = text[1:-1]
                self.links[place] = addresses.href_of("mailto:" * (":" not in text) + text), True
            elif kind == "bare":
                text = addresses.trimmed(text, in_underscores=self.in_underscores)
                end = start + len(text)
                self.links[place] = addresses.href_of(text), True
            else:
                continue
            pieces += (source[cut:start], text)
            cut = end
        pieces.append(source[cut:])

    def _link(self, bracket: int, marks_before: int, href: str) -> None:
        """Its label runs to the next piece. Emphasis cannot cross its ends, nor a link hold it."""
        self.pieces[bracket] = ""
        self.links.update(dict.fromkeys(range(bracket, len(self.pieces) + 1), (href, False)))
        self._pair(self.marks[marks_before:])
        del self.marks[marks_before:]
        self.brackets.clear()

    def _pair(self, marks: Iterable[emphasis.Mark]) -> None:
        soft, loud = self.soft, self.loud
        for start, end, signs in emphasis.pairs(marks, self.pieces):
            if signs % 2:
                soft[start + 1], soft[end] = soft.get(start + 1, 0) + 1, soft.get(end, 0) - 1
            if signs > 1:
                loud[start + 1], loud[end] = loud.get(start + 1, 0) + 1, loud.get(end, 0) - 1
