"""HTML mail as the text that its writer would have typed, with ">" before each quoted line."""

import re
from html import unescape
from html.parser import HTMLParser

_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table"}
_LINES = {"div", "li", "tr", "pre", "blockquote", "hr"}
_UNSEEN = {"style", "script", "title"}
_EMPHASIS = {"i": "*", "em": "*", "b": "**", "strong": "**"}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NO_MARGIN = re.compile(r"MsoNormal|MsoPlainText|margin(-bottom)?:\s*0(?![.\d])")
_KEEPS_LINES = re.compile(r"white-space:\s*pre")
_DEEPEST_QUOTE = 5


def text_of_html(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    # What is left is unfinished markup, on which `close` takes quadratic time.
    reader.handle_data(unescape(reader.rawdata))
    reader.end_line()
    return "\n".join(f"{'> ' * depth}{line}" for depth, line in reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        # The line so far, as pieces with their emphasis.
        self.pieces: list[tuple[str, list[str]]] = []
        self.open = dict.fromkeys([*_UNSEEN, "blockquote", "pre", "*", "**"], 0)
        self.numbers: list[int | None] = []
        self.link, self.label = "", ""
        self.is_tight = False
        # The element whose style keeps its line breaks, as pasted text's does, and any within it.
        self.as_pre: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "p":
            # Outlook makes each line a paragraph with no margin.
            self.is_tight = bool(_NO_MARGIN.search(given.get("class", "") + given.get("style", "")))
        is_pre = tag != "br" and _KEEPS_LINES.search(given.get("style", ""))
        if tag in self.as_pre[:1] or (is_pre and not self.as_pre):
            self.as_pre.append(tag)
        self.part_at(tag)
        self.count(tag, 1)
        if tag == "br":
            self.end_line(even_if_empty=True)
        elif tag in ("ol", "ul"):
            start = given.get("start", "")
            first = int(start) if re.fullmatch("[0-9]{1,4}", start) else 1
            self.numbers.append(first if tag == "ol" else None)
        elif tag == "li" and self.numbers:
            # A mail program turns "1." into a list as it is typed.
            number = self.numbers[-1]
            self.write(f"{number}. " if number else "- ")
            self.numbers[-1] = number and number + 1
        elif tag == "a":
            self.link, self.label = given.get("href", ""), ""

    def handle_endtag(self, tag: str) -> None:
        self.part_at(tag)
        self.count(tag, -1)
        if tag in self.as_pre[:1]:
            self.as_pre.pop()
        if tag in ("ol", "ul") and self.numbers:
            self.numbers.pop()
        elif tag == "a":
            if self.link.startswith("http") and self.label.strip() not in self.link:
                self.write(f" <{self.link}>")
            self.link = ""

    def handle_data(self, data: str) -> None:
        if any(self.open[tag] for tag in _UNSEEN):
            return
        if self.link and len(self.label) < len(self.link):
            self.label += data
        first, *rest = data.split("\n") if self.open["pre"] or self.as_pre else [data]
        self.write(first)
        for line in rest:
            self.end_line(even_if_empty=True)
            self.write(line)

    def count(self, tag: str, step: int) -> None:
        if (name := _EMPHASIS.get(tag, tag)) in self.open:
            self.open[name] = max(0, self.open[name] + step)

    def part_at(self, tag: str) -> None:
        if tag in _LINES | _PARAGRAPHS:
            self.end_line()
        is_spaced = tag in _PARAGRAPHS and not (tag == "p" and self.is_tight)
        if is_spaced and self.lines and self.lines[-1][1]:
            self.end_line(even_if_empty=True)

    def write(self, text: str) -> None:
        signs = "*" * bool(self.open["*"]) + "**" * bool(self.open["**"])
        if not self.pieces or self.pieces[-1][0] != signs:
            self.pieces.append((signs, []))
        self.pieces[-1][1].append(text)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line = _SPACES.sub(" ", "".join(_marked("".join(run), signs) for signs, run in self.pieces))
        self.pieces = []
        if even_if_empty or line.strip(" "):
            line = line.lstrip(" ").replace("\xa0", " ")
            depth = min(self.open["blockquote"], _DEEPEST_QUOTE)
            self.lines.append((depth, line if line == "-- " else line.rstrip()))


def _marked(text: str, signs: str) -> str:
    words = text.strip()
    return text.replace(words, f"{signs}{words}{signs}", 1) if signs and words else text
