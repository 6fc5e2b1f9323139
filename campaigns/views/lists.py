"""A list's form: on the site a preview and then the import, and for a script the import."""

from http import HTTPStatus
from typing import Any, cast

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.forms.lists import ListForm
from campaigns.moves import Found, Move, attempt, form_for, look_up
from campaigns.moves.pages import SignedInRequest, page_of_move, show_form, show_outcome, signed_in
from campaigns.refusal import Refusal
from campaigns.views.moves import posted


@signed_in
def list_page(request: SignedInRequest, move: Move[Any], key: object) -> HttpResponse:
    at, refusal = look_up(move, request.user, key), None
    form = cast(ListForm, form_for(move, at, posted(request), request.FILES))
    if form.wants_preview and form.is_valid():
        return _show_preview(request, form, _page(move, at, form))
    if form.is_bound:
        outcome = attempt(move, request.user, key, request.POST, files=request.FILES)
        if not outcome.refusal:
            return show_outcome(request, move, outcome)
        form, refusal = cast(ListForm, outcome.form), outcome.refusal
    return show_form(request, form, refusal, _page(move, at, form))


def _show_preview(request: SignedInRequest, form: ListForm, page: dict[str, Any]) -> HttpResponse:
    status = HTTPStatus.OK if page["preview"] else HTTPStatus.BAD_REQUEST
    page |= {"form": form, "sentences": form.sentences(), "layout": "campaigns/narrow.html"}
    template = "campaigns/lists/update.html" if request.htmx else page["template"]
    return render(request, template, page, status=status)


def _page(move: Move[Any], at: Found[Any], form: ListForm) -> dict[str, Any]:
    return page_of_move(move, at) | {
        "template": "campaigns/lists/page.html",
        "subject": form.subject,
        "preview": _preview(at, form),
        "uses": list(form.uses),
    }


def _preview(at: Found[Any], form: ListForm) -> dict[str, Any]:
    if not (form.is_from_the_site and form.is_readable):
        return {}
    try:
        return form.preview_for(at.viewer, at.row)
    except Refusal as refusal:
        if form.wants_preview:
            form.add_error(None, str(refusal))
        return {}
