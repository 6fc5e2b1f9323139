"""E1, E2: what a reply to a story's mail means."""

import re
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from campaigns import limits, prose
from campaigns.refusal import Refusal
from campaigns.text import clean_text, name_key
from campaigns.text.orders import MARKS, bare_order
from matrix.rules.telling import Telling
from matrix.rules.world import Element, Kind, Move, World

# A post, and the lines that bring in and move.
MOST_CHARACTERS = 2 * limits.POST_CHARACTERS
KEYWORDS = re.compile(r"(?i)(?:move|new (?:character|location|place|thing))\s*:")
_ROLL = re.compile(r"(?i)roll(?:(?: against)? (?:it|that|this)| against| (?:the )?dice)?")
_OPENER = re.compile(
    rf"(?i)\s*[{MARKS}(\[]{{0,2}}(rewrite|remark|ooc)"
    rf"(?:[{MARKS}]{{0,2}} ?:(?:[{MARKS}]{{1,2}}(?=\s))?|[)\]]+:?| [-–—]+ |[{MARKS} ]*(?:\n|$))\s*"
)
_ASIDE = re.compile(r"(?i)\s*[(\[]*(?:remark ?:|ooc\b)")
# Meant as a roll or a rewrite. As an action it would stand for good.
_NUMBERED = re.compile(r"(?i)roll(?: against)? #?\d+(?:d6)?$|rewrite #?\d+ ?(?::|$)")
_ABOUT = re.compile(r"(?i)\s*about +([^:\n]{1,120})(?::[ \t]*|(?=\n))")
_NEW = re.compile(r"(?i)\s*new (character|location|place|thing) ?:([^:]*):?(.*)")
_MOVE = re.compile(r"(?i)\s*move ?:(.*)")
_TO = re.compile(r"(?i) (?:to|->|→) ")
# Chinese, Japanese, Korean and Thai put no space after a name.
_JOINING = re.compile(r"[^\W_\u0e00-\u0eff\u1100-\u11ff\u2e80-\ud7ff]")


class Deed(StrEnum):
    ACTION = "action"
    REWRITE = "rewrite"
    ROLL = "roll"
    REMARK = "remark"


class Reply(NamedTuple):
    deed: Deed
    telling: Telling = Telling("")


def read_reply(text: str, world: World, last_focus: str = "") -> Reply:
    """`last_focus` is that of the last scene in the story. A rewrite keeps what it leaves out."""
    text = clean_text(text, "A reply to a story", MOST_CHARACTERS)
    first, _, rest = text.partition("\n")
    if _ROLL.fullmatch(bare_order(first)):
        if rest.strip():
            raise Refusal(
                "It says Roll, and has more text below it, so nothing was done. "
                "Send Roll alone, or the text without it.",
                code="roll-and-text",
            )
        return Reply(Deed.ROLL)
    if _NUMBERED.match(bare_order(first) or first.lstrip()):
        raise Refusal(
            "A roll or a rewrite takes no number: it is aimed at the newest action in the mail "
            "that you answer. Send just “Roll”, or “Rewrite:” and your version.",
            code="numbered",
        )
    opener = _OPENER.match(text)
    text = _after(opener) if opener else text
    if opener and opener[1].lower() != "rewrite":
        return Reply(Deed.REMARK, Telling(text))
    text, introduces, moves = _effects(text, world)
    stage = World((*world.elements, *introduces))
    _refuse_stray_orders(text, stage)
    text, focus = _focus(text, stage)
    if opener:
        return Reply(Deed.REWRITE, Telling(text, focus or None, introduces or None, moves or None))
    if not (focus := focus or first_named(text, stage) or last_focus):
        raise Refusal(
            "An action is about one character or location, and this names none. Begin with a "
            f"line such as “About {next(iter(world.names), 'Name')}:”.",
            code="focus-needed",
        )
    return Reply(Deed.ACTION, Telling(text, focus, introduces, moves))


def _after(opener: re.Match[str]) -> str:
    """In "(OOC: Back soon)", the last bracket goes with the first."""
    left_open = sum(map(opener[0].count, "([")) - sum(map(opener[0].count, ")]"))
    return re.sub(rf"[)\]]{{0,{max(left_open, 0)}}}\Z", "", opener.string[opener.end() :])


def _refuse_stray_orders(story: str, stage: World) -> None:
    """They would be posted as story, and an action is never deleted."""
    for line in story.split("\n"):
        move = _MOVE.match(line)
        if _NEW.match(line) or (move and stage.find(_move(move[1], stage).character)):
            raise Refusal(
                "A line that brings in or moves has more text below it. Put such lines last, "
                "with no sign-off after them.",
                code="effects-not-last",
            )
        if _ASIDE.match(line):
            raise Refusal(
                "It has both story and a remark. Send each in a reply of its own.",
                code="action-and-remark",
            )


def first_named(text: str, world: World) -> str:
    """The character or location that comes first. Of two that start together, the longer."""
    folded = prose.fold(text)
    found = [
        (place, -len(element.name), element.name)
        for element in world.elements
        if element.kind != Kind.THING and (place := _place(prose.fold(element.name), folded)) >= 0
    ]
    return min(found)[2] if found else ""


def _place(name: str, text: str) -> int:
    before, after = (bool(_JOINING.match(end)) for end in (name[:1], name[-1:]))
    whole = (
        f"(?<!{_JOINING.pattern})" * before + re.escape(name) + f"(?!{_JOINING.pattern})" * after
    )
    found = re.search(whole, text) if name and name in text else None
    return found.start() if found else -1


def _focus(text: str, stage: World) -> tuple[str, str]:
    """ "About midnight: the bell rang" is story. A name that is misspelt is left to be refused."""
    if about := _ABOUT.match(text):
        name, rest = about[1].strip(), text[about.end() :]
        is_near = get_close_matches(name_key(name), stage.by_key, n=1, cutoff=0.85)
        is_label = ":" in about[0] and (name[:1].isupper() or rest.startswith("\n") or is_near)
        if stage.find(name) or is_label:
            return rest.lstrip("\n"), name
    return text, ""


def _effects(text: str, world: World) -> tuple[str, tuple[Element, ...], tuple[Move, ...]]:
    """The story, and what the lines at its end bring in and move."""
    lines = text.split("\n")
    end = len(lines)
    while end and (not lines[end - 1].strip() or KEYWORDS.match(lines[end - 1].strip())):
        end -= 1
    introduces = tuple(_element(new) for new in map(_NEW.match, lines[end:]) if new)
    stage = World((*world.elements, *introduces))
    moves = tuple(_move(move[1], stage) for move in map(_MOVE.match, lines[end:]) if move)
    return "\n".join(lines[:end]), introduces, moves


def _element(new: re.Match[str]) -> Element:
    kind = new[1].lower().replace("place", Kind.LOCATION)
    return Element(new[2].strip() if new[3] else new[2].strip(" ."), kind, new[3].strip())


def _move(words: str, stage: World) -> Move:
    """A name may itself hold a "to", or end in a full stop."""
    words = words.strip()[:300]
    ways = [
        Move(words[: to.start()].strip(), place.strip())
        for to in _TO.finditer(words)
        for place in (words[to.end() :].rstrip("."), words[to.end() :])
    ]
    known = (way for way in ways if stage.find(way.character) and stage.find(way.location))
    return next(known, ways[0] if ways else Move(words, ""))
