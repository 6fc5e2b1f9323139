"""For a view that makes a move without declaring it. Ours are all `campaigns.moves.Move`s."""

from collections.abc import Callable, Container, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.moves.attempting import perform_if_valid
from campaigns.moves.pages import Arguments, Done, SignedInRequest, show_done, show_form, signed_in

__all__ = ["Arguments", "Done", "SignedInRequest", "make_move", "page_move", "posted", "signed_in"]


def posted(request: HttpRequest) -> QueryDict | None:
    """Form data, even when there is none: many moves have no fields."""
    return request.POST if request.method == "POST" else None


def make_move(
    request: SignedInRequest,
    form: MoveForm,
    perform: Callable[[], Done],
    context: Mapping[str, Any],
    template: str = "campaigns/move.html",
) -> HttpResponse:
    refusal = None
    if form.is_bound:
        done, refusal = perform_if_valid(request.user, context.get("viewer"), form, perform)
        if refusal is None:
            return show_done(request, done)
    return show_form(request, form, refusal, {**context, "template": template})


def page_move(
    request: SignedInRequest,
    viewer: Viewer,
    form: MoveForm,
    perform: Callable[[], object],
    back: str,
    notice: str = "",
    shown_on: Container[str] = (),
    template: str = "campaigns/move.html",
    **context: Any,
) -> HttpResponse:
    def lead_back() -> Done:
        perform()
        return Done(back, notice, shown_on)

    return make_move(
        request, form, lead_back, {"viewer": viewer, "back": back, **context}, template
    )
