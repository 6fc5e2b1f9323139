"""Writing a scenario, and starting a game from it."""

from dataclasses import asdict
from typing import Any

from campaigns.models import Campaign
from campaigns.moves import CAMPAIGN, Deletion, Edit, Found, Move, player
from matrix.forms.scenario import GameForm
from matrix.forms.world import CastingForm
from matrix.models import Game
from matrix.scenarios import ready_scenarios
from matrix.services import games
from matrix.views.finders import GAME


def _ready_scenario(at: Found[Campaign]) -> dict[str, Any]:
    ready = ready_scenarios().get(at.query.get("from", ""))
    return asdict(ready.scenario) | {"element_cap": 8} if ready else {}


def as_typed(game: Game) -> dict[str, Any]:
    house_rules = {"element_cap": game.element_cap, "length_is_advice": not game.enforce_length}
    return asdict(game.scenario) | house_rules


new_game = Move(
    CAMPAIGN / "games/new",
    require=player,
    form=CastingForm,
    needs=["title"],
    initial=_ready_scenario,
    service=games.create_game,
    heading="Start a story",
    button="Start the game",
    back="games",
    template="matrix/moves/scenario.html",
    context=lambda at: {
        "tab": "games",
        "ready_scenarios": ready_scenarios(),
        "chosen": at.query.get("from", ""),
    },
)

edit_draft = Edit(
    GAME / "edit",
    offered=lambda at: at.row.is_draft,
    form=CastingForm,
    needs=["title"],
    edits=as_typed,
    service=games.revise_draft,
    heading="Edit the draft",
    button="Start the game",
    template="matrix/moves/scenario.html",
)

start = Move(
    GAME / "start",
    "start_game",
    offered=lambda at: at.row.is_draft,
    service=games.start_game,
    heading="Start {row}?",
    lead="The scenario is posted for everyone, and its cast, locations and problem are fixed.",
    button="Start the game",
)

delete_draft = Deletion(
    GAME / "delete",
    offered=lambda at: at.row.is_draft,
    service=games.delete_draft,
    heading="Delete the draft of {row}?",
    notice="The draft is deleted.",
    leads_to="games",
)

adjust = Edit(
    GAME / "settings",
    "adjust_game",
    form=GameForm,
    needs=["title"],
    edits=as_typed,
    service=games.adjust_game,
    heading="Game settings",
    notice="Saved.",
)
