"""What a game gives so as to be played by mail: what its mail shows, and what a reply means."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns import prose
from campaigns.access import Viewer
from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.replies.html_text import text_of_html


class Block(NamedTuple):
    """One post, prompt or argument. `html` is `text` as safe HTML, and the rest is plain."""

    heading: str = ""
    text: str = ""
    html: str = ""
    notes: Sequence[str] = ()


def block(heading: str, words: str = "", notes: Iterable[str] = ()) -> Block:
    """`words` are prose. Empty notes are left out."""
    return block_of_html(prose.render(words), heading, notes)


def block_of_html(html: str, heading: str = "", notes: Iterable[str] = ()) -> Block:
    """Its plain text keeps each link's address, and marks what is quoted, but not emphasis."""
    text = text_of_html(re.sub("</?(?:em|strong)>", "", html)).strip()
    return Block(heading, text, html, list(filter(None, notes)))


def joined(*facts: object, by: str = " · ") -> str:
    """Those that are not empty."""
    return by.join(str(fact) for fact in facts if fact)


class Group(NamedTuple):
    title: str
    blocks: Sequence[Block]


def left_on_the_site(count: int, noun: str) -> Group:
    """Says how many posts or arguments a mail had no room for, if any."""
    sentence = f"{count} earlier {noun}{' is' if count == 1 else 's are'} on the site."
    return Group("", [block("", notes=[sentence])] if count else [])


class Wanted(NamedTuple):
    """What one mail is to hold."""

    # The `mark` of the last section that this person was sent, if there was one.
    mark: Mapping[str, Any] | None = None
    # Otherwise, what they have read on the site may be left out.
    every_post: bool = False
    # The ids of what their reply has made.
    made_ids: Sequence[int] = ()


@dataclass(frozen=True)
class Section:
    """A mail's part about one game or game session. It holds only what its reader may see."""

    title: str
    url: str
    groups: Sequence[Group]
    # Whether it has anything that is not its reader's own doing.
    has_news: bool
    # Empty if there is nothing that they could answer.
    how_to_answer: Sequence[str]
    # Both are stored as JSON. `shown` comes back with a reply.
    shown: Mapping[str, Any]
    mark: Mapping[str, Any]
    credit: str = ""
    # For the very end of the mail, which has each title once.
    appendix: Sequence[Group] = ()


class Done(NamedTuple):
    sentence: str
    url: str = ""
    # For `Wanted.made_ids`.
    made_id: int | None = None


class Step(NamedTuple):
    """One move that a reply asks for."""

    # The name of a declared move, what stands in its address, and its form's fields.
    move: str
    key: int
    answers: Mapping[str, object]
    # Called with what the move made, in its transaction. With none, the sender is told nothing.
    then: Callable[[Any], Done] | None
    # What a refusal calls it, such as "Your answer to prompt 2".
    label: str = ""


@dataclass(frozen=True)
class ByMail:
    # Its topic's name, and the access function that finds one.
    topic: str
    find: Callable[[User, int], tuple[Viewer, Any]]
    # For someone who takes every post: each one's id and version, and whether it is in play.
    followed: Callable[[User], Iterable[tuple[int, int, bool]]]
    section: Callable[[Viewer, Any, Wanted], Section]
    # Called under the lock, with `shown` and the writer's own words. It may raise a refusal too.
    steps: Callable[[Viewer, Any, Mapping[str, Any], str], Iterable[Step | Refusal]]
    # What starts a line of its own, however full the line before it is.
    keywords: re.Pattern[str]
