"""Each move is declared once. Pages, the admin and the API all reach it through `attempt`."""

from campaigns.moves.attempting import Outcome, attempt, form_for, look_up
from campaigns.moves.declaring import Move, declared_in, every_move
from campaigns.moves.finding import ACCOUNT, CAMPAIGN, Finder, Found, gm, gm_role, player

__all__ = [
    "ACCOUNT",
    "CAMPAIGN",
    "Finder",
    "Found",
    "Move",
    "Outcome",
    "attempt",
    "declared_in",
    "every_move",
    "form_for",
    "gm",
    "gm_role",
    "look_up",
    "player",
]
