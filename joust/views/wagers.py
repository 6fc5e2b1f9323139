"""Moves with coins."""

from campaigns.moves import CAMPAIGN, Found, Move
from joust import access
from joust.forms.wagers import BetForm, GrantForm, WagersForm
from joust.models import Joust
from joust.queries import bars
from joust.queries.purses import offers_wagers, purse
from joust.services import riding, wagers
from joust.views.finders import JOUST


def _can_bet(at: Found[Joust]) -> bool:
    has_a_side = at.viewer.is_gm or any(at.row.may_back(at.user.pk, side) for side in (0, 1))
    return has_a_side and not bars.to_betting(at.row) and offers_wagers(at.viewer)


def _terms_of_a_bet(at: Found[Joust]) -> str:
    draw = "There is no draw in a knockout." if at.row.knockout else "A draw returns the stake."
    if at.viewer.is_gm:
        return draw
    return f"Your purse holds {purse(at.campaign, at.user):,} coins. {draw}"


bet = Move(
    JOUST / "bets",
    meant_for=lambda at: access.require_purse(at.viewer.role),
    offered=_can_bet,
    form=BetForm,
    service=wagers.lay_bet,
    heading="Lay a bet",
    lead=_terms_of_a_bet,
    button="Lay the bet",
    notice="The bet is laid.",
)

close_bets = Move(
    JOUST / "close-bets",
    offered=lambda at: (
        not (at.row.closed_to_bets or bars.to_closing_bets(at.row)) and offers_wagers(at.viewer)
    ),
    service=riding.close_to_bets,
    heading="Close this joust to bets?",
    lead="Bets that are already laid stand.",
    button="Close it",
)

grant = Move(
    CAMPAIGN / "purses/grant",
    "grant_coins",
    form=GrantForm,
    service=wagers.grant_coins,
    heading="Grant coins",
    button="Grant them",
    back="purses",
)

switch = Move(
    CAMPAIGN / "wagers",
    "switch_wagers",
    form=WagersForm,
    service=wagers.set_wagers,
    heading="Wagers",
    back="purses",
)
