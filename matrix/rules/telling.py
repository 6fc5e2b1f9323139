"""What an action may say: its length, its focus, and what it brings in and moves."""

from dataclasses import dataclass

from campaigns import limits, prose
from campaigns.refusal import Refusal
from campaigns.text import clean_line, clean_text, name_key, tidy_line
from matrix.rules.world import Effects, Element, Kind, Move, World

MOST_WORDS = 300
MOST_PARAGRAPHS = 3
MOST_INTRODUCTIONS = 10
MOST_MOVES = 20
REMARK_CHARACTERS = 280


@dataclass(frozen=True)
class Telling:
    """An action as a player sent it. In a rewrite or a correction, None keeps what was there."""

    text: str
    focus: str | None = None
    introduces: tuple[Element, ...] | None = None
    moves: tuple[Move, ...] | None = None


def clean_story_text(text: str, *, enforce_length: bool) -> str:
    """M3."""
    text = clean_text(text, "An action's text", limits.POST_CHARACTERS)
    words, paragraphs = prose.count(text)
    if not words:
        raise Refusal("An action's text needs at least one word.", code="empty")
    if enforce_length and words > MOST_WORDS:
        raise Refusal(
            f"An action has at most {MOST_WORDS} words, and this has {words:,}.",
            code="too-many-words",
        )
    if enforce_length and paragraphs > MOST_PARAGRAPHS:
        raise Refusal(
            f"An action has at most {MOST_PARAGRAPHS} paragraphs, and this has {paragraphs}.",
            code="too-many-paragraphs",
        )
    return text


def effects_of(telling: Telling, world: World, old: Effects | None = None) -> Effects:
    """M2, M5: what a telling does, with every name spelled as the world spells it."""
    introduces, moves, focus = telling.introduces, telling.moves, telling.focus
    if old:
        introduces = old.introduces if introduces is None else introduces
        moves = old.moves if moves is None else moves
        focus = old.focus.name if focus is None else focus
    introduces = _introductions(introduces or (), world, old.introduces if old else ())
    stage = World((*world.elements, *introduces))
    return Effects(_focus(focus or "", stage, introduces), introduces, _moves(moves or (), stage))


def _introductions(
    sent: tuple[Element, ...], world: World, own: tuple[Element, ...]
) -> tuple[Element, ...]:
    if len(sent) > MOST_INTRODUCTIONS:
        raise Refusal(
            f"An action can bring in at most {MOST_INTRODUCTIONS} new elements.",
            code="too-many-elements",
        )
    taken = world.by_key.keys() - {name_key(element.name) for element in own}
    introduced = []
    for element in sent:
        name = clean_line(element.name, "A new element's name")
        if element.kind not in list(Kind):
            raise Refusal(
                f"Say whether “{name}” is a character, a location or a thing.", code="unknown-kind"
            )
        if name_key(name) in taken:
            raise Refusal(
                f"“{name}” is already in the story, so it cannot be brought in as new.",
                code="name-taken",
            )
        taken.add(name_key(name))
        description = clean_line(
            element.description,
            f"The description of {name}",
            limits.NOTE_CHARACTERS,
            required=False,
        )
        introduced.append(Element(name, str(element.kind), description))
    return tuple(introduced)


def _focus(name: str, stage: World, introduced: tuple[Element, ...]) -> Element:
    """With no name given, it is the first character or location that the action brings in."""
    name = tidy_line(name) or next((new.name for new in introduced if new.kind != Kind.THING), "")
    if not name:
        raise Refusal(
            "Choose a focus: the character or location that this action is about.",
            code="focus-needed",
        )
    focus = stage.find(name)
    if focus is None:
        raise Refusal(
            f"The focus, “{name}”, is not in the story. Choose another, or bring it in as new.",
            code="unknown-element",
        )
    if focus.kind == Kind.THING:
        raise Refusal(
            f"The focus must be a character or a location, and {focus.name} is a thing.",
            code="wrong-kind",
        )
    return Element(focus.name, str(focus.kind))


def _moves(sent: tuple[Move, ...], stage: World) -> tuple[Move, ...]:
    if len(sent) > MOST_MOVES:
        raise Refusal(f"An action can move at most {MOST_MOVES} characters.", code="too-many-moved")
    moves: dict[str, Move] = {}
    for move in sent:
        who = _named(stage, move.character, Kind.CHARACTER)
        if who in moves:
            raise Refusal(
                f"{who} is moved twice. Keep only the move to where they end up.",
                code="moved-twice",
            )
        moves[who] = Move(who, _named(stage, move.location, Kind.LOCATION))
    return tuple(moves.values())


def _named(stage: World, name: str, kind: Kind) -> str:
    if not name.strip():
        raise Refusal(
            f"A move needs both a character and a location. Choose the {kind}.",
            code="incomplete-move",
        )
    element = stage.find(name)
    if element is None or element.kind != kind:
        raise Refusal(
            f"A move names “{tidy_line(name)}”, which is not a {kind} in the story.",
            code="unknown-element",
        )
    return element.name
