"""A scenario that is played again. Each copy is a draft, so its new host can change it first."""

from campaigns.models import Campaign, User
from campaigns.services.locking import locked
from campaigns.services.pictures import copy
from matrix.models import Game
from matrix.rules.scenario_file import read_scenario
from matrix.services.games import create_game


def play_again(game: Game, *, actor: User, campaign: Campaign | None = None, key: str = "") -> Game:
    campaign = campaign or game.campaign
    with locked(campaign.pk, actor):
        draft = create_game(
            campaign,
            actor=actor,
            scenario=game.scenario,
            element_cap=game.element_cap,
            enforce_length=game.enforce_length,
            draft=True,
            key=key,
        )
        # A resend finds the draft that it made.
        if not (draft.picture_id or draft.map_id):
            draft.picture, draft.map = copy(game.picture, campaign), copy(game.map, campaign)
            draft.pins = game.pins
            draft.save()
        return draft


def open_scenario(campaign: Campaign, *, actor: User, data: bytes, key: str = "") -> Game:
    file = read_scenario(data)
    return create_game(
        campaign,
        actor=actor,
        scenario=file.scenario,
        element_cap=file.element_cap,
        enforce_length=not file.length_is_advice,
        draft=True,
        key=key,
    )


def copy_scenarios(source: Campaign, campaign: Campaign, gm: User) -> None:
    """One that was played twice is copied once."""
    for game in {one.scenario: one for one in source.games.order_by("pk")}.values():
        play_again(game, actor=gm, campaign=campaign)
