"""E4: what a reply to a game session's mail means."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text.orders import bare_order

MOST_ITEMS = 50
KEYWORDS = re.compile(
    r"(?i)(?:because|character|contact) ?:|\d{1,2}[.)] |(?:\d{1,2} )?target:? \d|roll(?: \d+)?$"
)
_NUMBER = r"#?([0-9]{1,3})(?:[.):]| [-–—])?"
_TARGET = re.compile(rf"(?i)(?:{_NUMBER} +)?target:? *(-?[0-9]{{1,9}})")
_ROLL = re.compile(rf"(?i)(?:{_NUMBER} +)?roll((?:(?:,| and)? +#?[0-9]{{1,3}})*)")
_OPENING = re.compile(r"#?([0-9]{1,2})([.):]| [-–—]|)(?:\s+|$)(.*)")
_RUN_ON = re.compile(r"(?<=[.!?]) (?=(?:Because|Character|Contact):)")
_FIELD = re.compile(r"(?i)(because|character|contact) ?:\s*(.*)")


@dataclass
class Answer:
    """To the prompt with that number. `fields` has the lines of `text`, and of any others."""

    number: int | None
    fields: dict[str, list[str]] = field(default_factory=lambda: {"text": []})

    def said(self, name: str) -> str | None:
        return "\n".join(self.fields[name]).strip() if name in self.fields else None


class Target(NamedTuple):
    number: int | None
    target: str


class Roll(NamedTuple):
    number: int | None


class Stray(NamedTuple):
    """Words that answer no prompt."""


Item = Answer | Target | Roll | Stray


def read_reply(text: str, prompts: Collection[int]) -> list[Item]:
    """`prompts` are the numbers that were open. A number is None where the writer gave none."""
    items: list[Answer | Target | Roll] = []
    into, opens_paragraph = "text", True
    for line in _RUN_ON.sub("\n", text).split("\n"):
        words = line.strip()
        current = items[-1] if items and isinstance(items[-1], Answer) else None
        if orders := _orders(bare_order(words), is_in_answer=bool(current) and not opens_paragraph):
            items += orders
        elif opening := _opening(words, prompts, current, opens_paragraph):
            items.append(Answer(int(opening[1]), {"text": [opening[3]]}))
            into = "text"
        elif current or words:
            if current is None:
                items.append(current := Answer(None))
                into = "text"
            into = _add(current, line, into)
        opens_paragraph = not words
        if len(items) > MOST_ITEMS:
            raise Refusal(f"One reply can make {MOST_ITEMS} moves at most.", code="too-many-items")
    is_alone = len(items) == 1 and len(prompts) == 1
    return [
        Stray() if isinstance(item, Answer) and item.number is None and not is_alone else item
        for item in items
    ]


def _orders(words: str, *, is_in_answer: bool) -> list[Target | Roll]:
    if target := _TARGET.fullmatch(words):
        return [Target(int(target[1]) if target[1] else None, target[2])]
    if roll := _ROLL.fullmatch(words):
        numbers = re.findall("[0-9]+", f"{roll[1] or ''} {roll[2]}")
        # A wrapped sentence can leave "roll." on a line of its own.
        return [Roll(int(one)) for one in numbers] or ([] if is_in_answer else [Roll(None)])
    return []


def _opening(
    words: str, prompts: Collection[int], current: Answer | None, opens_paragraph: bool
) -> re.Match[str] | None:
    """ "40 thieves came" is part of an answer, unless a paragraph opens so and 40 is a prompt."""
    if not (found := _OPENING.fullmatch(words)):
        return None
    is_open, looks_numbered = int(found[1]) in prompts, bool(found[2]) or found[3][:1].isupper()
    if opens_paragraph or current is None:
        return found if is_open or looks_numbered else None
    return found if is_open and looks_numbered else None


def _add(answer: Answer, line: str, into: str) -> str:
    """Returns the field that the next line belongs to. A name takes only its own line."""
    if not (labelled := _FIELD.fullmatch(line.strip())):
        answer.fields[into].append(line)
        return into
    name = labelled[1].lower()
    answer.fields.setdefault(name, []).append(labelled[2])
    return name if name == "because" else into
