"""Each move is declared once. Pages, the admin and the API all reach it through `attempt`."""

from campaigns.moves.attempting import Outcome, attempt, form_for, look_up
from campaigns.moves.declaring import Deletion, Edit, Move, declared_in, every_move
from campaigns.moves.finding import ACCOUNT, CAMPAIGN, Finder, Found, anyone, gm, gm_role, player

__all__ = [
    "ACCOUNT",
    "CAMPAIGN",
    "Deletion",
    "Edit",
    "Finder",
    "Found",
    "Move",
    "Outcome",
    "anyone",
    "attempt",
    "declared_in",
    "every_move",
    "form_for",
    "gm",
    "gm_role",
    "look_up",
    "player",
]
