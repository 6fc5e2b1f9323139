"""Phases, the kinds of prompt, and where each kind of success goes."""

from enum import StrEnum
from typing import NamedTuple


class Phase(StrEnum):
    PLANNED = "planned"
    PRE_GAME = "pre_game"
    AT_TABLE = "at_table"
    POST_GAME = "post_game"
    CLOSED = "closed"

    @property
    def label(self) -> str:
        return "At the table" if self == Phase.AT_TABLE else self.replace("_", "-").capitalize()


class Kind(StrEnum):
    RUMOUR = "rumour"
    MOTIVE = "motive"
    HOPE = "hope"
    DEPARTURE = "departure"
    FAR_AWAY = "far_away"
    ELSEWHERE = "elsewhere"
    GROWTH = "growth"
    BOND = "bond"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


ARGUING_PHASES = (Phase.PRE_GAME, Phase.POST_GAME)
PLAYED_PHASES = (Phase.AT_TABLE, Phase.POST_GAME, Phase.CLOSED)
BRIEF_KINDS = (Kind.MOTIVE, Kind.HOPE, Kind.DEPARTURE)
WORLD_KINDS = (Kind.FAR_AWAY, Kind.ELSEWHERE)
PERSONAL_KINDS = (Kind.GROWTH, Kind.BOND)

# Besides the chronicle, which every success enters.
DESTINATIONS: dict[str, str] = {
    Kind.RUMOUR: "the GM's hooks",
    **dict.fromkeys(BRIEF_KINDS, "the adventure brief"),
    **dict.fromkeys(WORLD_KINDS, "the world's events"),
    Kind.GROWTH: "the character's page",
    Kind.BOND: "the contact's history",
}


class StandardPrompt(NamedTuple):
    kind: Kind
    phase: Phase
    text: str


STANDARD_PROMPTS = (
    StandardPrompt(Kind.RUMOUR, Phase.PRE_GAME, "Which strange tales have reached your ears?"),
    StandardPrompt(Kind.MOTIVE, Phase.PRE_GAME, "What draws you out on today's adventure?"),
    StandardPrompt(Kind.HOPE, Phase.PRE_GAME, "What are you hoping to come across?"),
    StandardPrompt(
        Kind.DEPARTURE, Phase.PRE_GAME, "What one thing takes place as you are about to set out?"
    ),
    StandardPrompt(
        Kind.FAR_AWAY, Phase.PRE_GAME, "What takes place in some distant part of the world?"
    ),
    StandardPrompt(
        Kind.ELSEWHERE,
        Phase.POST_GAME,
        "What takes place that owes nothing to the player characters?",
    ),
    StandardPrompt(Kind.GROWTH, Phase.POST_GAME, "How has your character changed as a person?"),
    StandardPrompt(
        Kind.BOND, Phase.POST_GAME, "How has a character's tie to one of their contacts deepened?"
    ),
)


def moment(session_number: int, phase: str) -> tuple[int, int]:
    """Orders phases across a whole campaign."""
    return session_number, list(Phase).index(Phase(phase))
