"""One address of the API: a read, a move, or both."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypedDict

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils import timezone

from campaigns import access
from campaigns.api.answers import answers_in
from campaigns.api.problems import problem
from campaigns.api.reading import Read, as_json
from campaigns.costly import Cost
from campaigns.models import Token
from campaigns.moves import Move, attempt, look_up
from campaigns.moves.declaring import moves_among
from campaigns.refusal import Refusal
from campaigns.services.tokens import note_use

UPLOAD = "multipart/form-data"


class Made(TypedDict):
    id: int
    url: str
    notice: str


@dataclass(eq=False)
class Endpoint:
    route: str
    read: Read | None = None
    move: Move[Any] | None = None

    # Cookies are ignored, so another site has nothing to borrow.
    csrf_exempt = True

    @property
    def cost(self) -> Cost | None:
        return getattr(self.read.show if self.read else self.move, "cost", None)

    def __call__(self, request: HttpRequest, **address: Any) -> HttpResponse:
        methods = ["GET", "HEAD"] * bool(self.read) + ["POST"] * bool(self.move)
        if request.method not in methods:
            response = problem(405, "wrong-method", f"This address takes {', '.join(methods)}.")
            response["Allow"] = ", ".join(methods)
            return response
        token = access.token_in(request.headers.get("Authorization", ""))
        if token is None:
            sentence = "Send a token that is in force, as “Authorization: Bearer tty_…”."
            return problem(HTTPStatus.UNAUTHORIZED, "bad-token", sentence)
        request.user, key = token.user, next(iter(address.values()), None)
        note_use(token)
        with timezone.override(token.user.time_zone or None):
            if self.move and request.method == "POST":
                return _make(request, self.move, key, token)
            assert self.read
            at = self.read.on.found(token.user, key, token, query=request.GET)
            return as_json(self.read.answer(at, request.path))


def endpoints_for(site: Sequence[URLPattern | URLResolver]) -> list[Endpoint]:
    modules = (one.urlconf_module for one in site if isinstance(one, URLResolver))
    reads = {read.route: read for module in modules for read in getattr(module, "reads", ())}
    moves = {move.route: move for move in moves_among(site)}
    return [Endpoint(route, reads.get(route), moves.get(route)) for route in reads | moves]


def _make(request: HttpRequest, move: Move[Any], key: object, token: Token) -> HttpResponse:
    is_upload = hasattr(move, "cost") and request.content_type == UPLOAD
    try:
        answers = request.POST if is_upload else answers_in(request.body, move.form)
    except Refusal:
        # As on a page, whoever may not make the move is told that first.
        look_up(move, token.user, key, token)
        raise
    at, form, made, refusal = attempt(
        move, token.user, key, answers, files=request.FILES if is_upload else None, token=token
    )
    if refusal:
        errors = {
            name: [*map(str, said)] for name, said in form.errors.items() if name in form.fields
        }
        named = " ".join(f"`{name}`: {' '.join(said)}" for name, said in errors.items())
        return problem(refusal.status, refusal.code, named or str(refusal), errors)
    changed = made if isinstance(made, Model) else at.row
    return as_json(
        Made(id=changed.pk, url=move.way_on(at, made), notice=move.words("notice", at, made))
    )
