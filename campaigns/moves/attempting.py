"""The one way that any move is made. A page, the admin or the API only translates."""

import inspect
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache as remembered
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, NamedTuple

from django.core.cache import cache
from django.http import QueryDict

from campaigns import limits
from campaigns.access import Viewer
from campaigns.forms.base import MoveForm, read_again
from campaigns.forms.edits import STALE
from campaigns.models import Token, User
from campaigns.moves.finding import Found, one_campaign_token
from campaigns.refusal import Refusal, forbidden, require_warned
from campaigns.services.locking import account_locked, locked

if TYPE_CHECKING:
    from campaigns.moves.declaring import Move


class Outcome(NamedTuple):
    at: Found[Any]
    # It holds what was sent, and every reason for a refusal.
    form: MoveForm
    made: Any = None
    refusal: Refusal | None = None


def attempt(
    move: "Move[Any]",
    actor: User,
    key: object,
    answers: QueryDict,
    *,
    files: Any = None,
    token: Token | None = None,
    query: QueryDict | None = None,
) -> Outcome:
    """`key` is what stands in the move's address. It raises only where `look_up` does."""
    at = look_up(move, actor, key, token=token, sent=answers, query=query or QueryDict())
    form = form_for(move, at, answers, files)

    def perform() -> Any:
        unwanted = _unwanted_by(move.service)
        row = [at.row] if _takes_a_row(move.service) else []
        sent = {name: value for name, value in form.answers().items() if name not in unwanted}
        with _as_warned(move, at, form.warned_of if "warned" in unwanted else None):
            return move.service(*row, actor=actor, **sent)

    return Outcome(at, form, *perform_if_valid(actor, at.standing, form, perform))


def look_up(
    move: "Move[Any]", actor: User, key: object, token: Token | None = None, **more: QueryDict
) -> Found[Any]:
    """Raises Http404 for a row that they may not know of, and a refusal if it is not their move."""
    if token and not move.for_tokens:
        raise forbidden("No token can do that. Sign in to the site.", "not-for-tokens")
    if token and token.scope != Token.Scope.PLAY:
        raise forbidden("This token can only read.", "read-only-token")
    at = move.on.found(actor, key, token, **more)
    if token and token.campaign_id and not at.standing:
        raise one_campaign_token()
    move.require(at)
    return at


def form_for(
    move: "Move[Any]", at: Found[Any], answers: QueryDict | None = None, files: Any = None
) -> MoveForm:
    form = move.form(*move.form_args(at), answers)
    form.files = files or form.files
    form.initial.update(move.initial(at))
    if move.edits:
        form.edits(at.row, move.edits)
    return form


def perform_if_valid(
    actor: User, viewer: Viewer | None, form: MoveForm, perform: Callable[[], Any]
) -> tuple[Any, Refusal | None]:
    """What it made, or else why not."""
    try:
        with _editing(actor, viewer, form):
            if form.is_valid():
                count_move(actor)
                return perform(), None
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None, refusal
    if form.is_stale:
        return None, Refusal("Someone else has changed this.", HTTPStatus.CONFLICT, STALE)
    return None, Refusal(" ".join(form.sentences()), code="invalid")


def count_move(user: User) -> None:
    key = f"moves:{user.pk}:{int(time.time() // 60)}"
    count = 1
    # The count can vanish between the two calls, if Redis stops just then.
    with suppress(ValueError):
        count = 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
    if count > limits.MOVES_A_MINUTE:
        raise Refusal(
            f"An account can make {limits.MOVES_A_MINUTE} moves a minute. Wait a moment.",
            HTTPStatus.TOO_MANY_REQUESTS,
            "too-many-moves",
        )


@contextmanager
def _editing(actor: User, viewer: Viewer | None, form: MoveForm) -> Iterator[None]:
    """An edit is compared with its row under the same lock as it is saved."""
    if not (form.reread and form.data.get("base")):
        yield
        return
    with locked(viewer.campaign.pk, actor) if viewer else account_locked(actor):
        form.reread()
        yield


@contextmanager
def _as_warned(move: "Move[Any]", at: Found[Any], warned: set[str] | None) -> Iterator[None]:
    """Holds a move back if more is at stake than was shown. Its service may do that instead."""
    if warned is None or not move.at_stake:
        yield
        return
    with locked(at.campaign.pk, at.user, even_if_archived=move.even_if_archived):
        read_again(at.row)
        require_warned(filter(None, move.at_stake(at)), warned, "It has changed")
        yield


@remembered
def _takes_a_row(service: Callable[..., Any]) -> bool:
    first, *_ = inspect.signature(service).parameters.values()
    return first.kind is not first.KEYWORD_ONLY


@remembered
def _unwanted_by(service: Callable[..., Any]) -> set[str]:
    """Any form may be sent these. Only a service that names one is given it."""
    return {"key", "seen", "warned", "base"} - inspect.signature(service).parameters.keys()
