"""A player's moves."""

from typing import Any

from django.db.models import Q

from advancement import access
from advancement.forms.arguments import ArgumentForm, RewordingForm, RollForm, wording_of
from advancement.models import Argument, GameSession, Pick
from advancement.queries.arguments import made_by, retryable
from advancement.queries.menus import likely_contacts
from advancement.rules.prompts import Kind
from advancement.services import arguing, deciding
from advancement.views.finders import ARGUMENT, SESSION
from campaigns.moves import Edit, Found, Move, player
from campaigns.text import whole_number


def _chosen(at: Found[GameSession], name: str) -> int:
    return whole_number((at.sent or at.query).get(name)) or 0


def _pick(at: Found[GameSession]) -> Pick | None:
    return at.row.picks.filter(pk=_chosen(at, "prompt")).first()


def _misses(at: Found[GameSession]) -> Any:
    return retryable(at.row).filter(made_by(at.viewer))


def _earlier_try(at: Found[GameSession]) -> Argument | None:
    earlier = _chosen(at, "retry_of")
    return _misses(at).filter(pk=earlier).first() if earlier else None


def _opening_words(at: Found[GameSession]) -> dict[str, Any]:
    earlier = _earlier_try(at)
    repeated = wording_of(earlier) | {"retry_of": earlier.pk} if earlier else {}
    return {"prompt": _chosen(at, "prompt") or None} | {k: v for k, v in repeated.items() if v}


def _about(at: Found[Any], pick: Pick | None) -> dict[str, Any]:
    own = Q(character__owner=at.user)
    return {
        "template": "advancement/moves/argument.html",
        "subject": None,
        "pick": pick,
        "contacts": likely_contacts(at.viewer, own) if pick and pick.kind == Kind.BOND else (),
    }


def _author(at: Found[Argument]) -> None:
    access.require_author(at.viewer, at.row)


argue = Move(
    SESSION / "arguments",
    meant_for=player,
    offered=lambda at: at.row.takes_arguments,
    form=ArgumentForm,
    needs=["prompt"],
    form_args=lambda at: [at.viewer, _pick(at)],
    initial=_opening_words,
    service=arguing.make_argument,
    heading=lambda at: str(_pick(at) or "Make an argument"),
    button="Make the argument",
    context=lambda at: {
        **_about(at, _pick(at)),
        "open_picks": at.row.picks.filter(phase=at.row.phase),
        "misses": _misses(at)[:50],
        "earlier": _earlier_try(at),
    },
)

edit = Edit(
    ARGUMENT / "edit",
    "edit_argument",
    require=_author,
    offered=lambda at: at.row.is_undecided,
    form=RewordingForm,
    needs=["text"],
    form_args=lambda at: [at.viewer, at.row.pick],
    edits=wording_of,
    service=arguing.edit_argument,
    heading="{row.pick}",
    lead=lambda at: (
        f"The GM's note: {at.row.note}" if at.row.note else "An edit clears the target."
    ),
    context=lambda at: _about(at, at.row.pick),
)

withdraw = Move(
    ARGUMENT / "withdraw",
    "withdraw_argument",
    require=_author,
    offered=lambda at: at.row.is_undecided,
    service=arguing.withdraw_argument,
    heading="Withdraw this argument?",
    lead="It leaves the page, and you can answer the prompt again.",
    button="Withdraw it",
    notice="It is withdrawn.",
)

roll = Move(
    ARGUMENT / "roll",
    "roll_argument",
    require=player,
    offered=lambda at: access.may_roll(at.viewer, at.row),
    form=RollForm,
    service=deciding.roll_argument,
    heading=lambda at: "Roll" if at.row.author == at.user else f"Roll for {at.row.speaker}",
    lead="The result is final.",
    button="Roll 1d20",
)
