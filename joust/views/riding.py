"""Moves on a joust. Most of their forms open for anyone, and it is the service that says no."""

from campaigns.moves import CAMPAIGN, Found, Move, gm, player
from joust import access
from joust.forms import jousts as forms
from joust.models import Joust
from joust.queries import bars, warnings
from joust.queries.sessions import likely_friendly
from joust.services import friendlies, riding
from joust.views.finders import JOUST, live_page


def _caller(at: Found[Joust]) -> None:
    access.require_caller(at.viewer, at.row)


def _declines(at: Found[Joust]) -> bool:
    return at.user.pk in at.row.awaiting


new_friendly = Move(
    CAMPAIGN / "jousts/new",
    require=player,
    form=forms.FriendlyForm,
    needs=["second"],
    initial=lambda at: likely_friendly(at.viewer, at.query.get("session")),
    service=friendlies.start_friendly,
    heading="Arrange a friendly",
    lead="Another player's knight rides only once they accept.",
    button="Arrange it",
    back="jousts",
)

accept = Move(
    JOUST / "accept",
    "accept_joust",
    meant_for=player,
    offered=lambda at: not bars.to_accepting(at.row, at.user.pk),
    service=friendlies.accept_challenge,
    heading="Accept {row}?",
    button="Accept",
)

cancel = Move(
    JOUST / "cancel",
    "cancel_joust",
    meant_for=lambda at: access.require_party(at.viewer, at.row),
    offered=lambda at: not bars.to_cancelling(at.row),
    service=friendlies.cancel_friendly,
    heading=lambda at: "Decline this challenge?" if _declines(at) else "Call this joust off?",
    lead=lambda at: "" if _declines(at) else "Any stakes are returned.",
    button=lambda at: "Decline" if _declines(at) else "Call it off",
)

deal = Move(
    JOUST / "deal",
    meant_for=_caller,
    offered=lambda at: not bars.to_dealing(at.row),
    form=forms.DealForm,
    service=riding.deal_joust,
    heading="Close the bets and ride",
    button="Ride",
)

call_pass = Move(
    JOUST / "call",
    meant_for=_caller,
    offered=lambda at: not bars.to_calling(at.viewer, at.row),
    form=forms.PassForm,
    service=riding.call_pass,
    heading="Call the pass",
    button="Call it",
)

let_run = Move(
    JOUST / "run",
    meant_for=_caller,
    offered=lambda at: at.row.is_called_by_hand,
    service=riding.let_run,
    heading="Let the passes run",
    button="Let them run",
)

play_card = Move(
    JOUST / "card",
    meant_for=lambda at: access.require_rider(at.viewer, at.row),
    offered=lambda at: not bars.to_playing(at.viewer, at.row),
    form=forms.CardForm,
    needs=["card"],
    service=riding.play_card,
    heading="Play a card",
    button="Play it",
)

enter_cards = Move(
    JOUST / "real-cards",
    meant_for=gm,
    offered=lambda at: not bars.to_entering_cards(at.row),
    form=forms.RealCardsForm,
    needs=["first", "second"],
    service=riding.enter_cards,
    heading="Enter a pass",
    button="Score it",
)

take_back = Move(
    JOUST / "take-back",
    "take_back_pass",
    meant_for=gm,
    offered=lambda at: not bars.to_taking_back(at.row),
    form=forms.PassForm,
    service=riding.take_back_pass,
    heading="Take back the last pass",
    button="Take it back",
)

correct = Move(
    JOUST / "correct",
    "correct_last_pass",
    offered=lambda at: not bars.to_correcting(at.row),
    at_stake=lambda at: warnings.of_correcting(at.row),
    service=riding.correct_last_pass,
    heading="Correct the last pass?",
    button="Enter it again",
    shown_on=lambda at, again: live_page(again)["shown_on"][1:],
)

yield_joust = Move(
    JOUST / "yield",
    meant_for=lambda at: access.require_yielder(at.viewer, at.row),
    offered=lambda at: not bars.to_yielding(at.row),
    form=forms.YieldForm,
    service=friendlies.yield_friendly,
    heading="Yield the joust?",
    lead="The knight who yields loses, and the bets stand.",
    button="Yield",
)

annul = Move(
    JOUST / "annul",
    offered=lambda at: not bars.to_annulling(at.row),
    form=forms.AnnulForm,
    needs=["reason"],
    at_stake=lambda at: warnings.of_annulling(at.row),
    service=riding.annul_joust,
    heading="Annul {row}?",
    button="Annul it",
)
