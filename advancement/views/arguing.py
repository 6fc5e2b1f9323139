"""A player's moves."""

from typing import Any

from django.http import HttpResponse

from advancement import access
from advancement.forms.arguments import ArgumentForm, RollForm, wording_of
from advancement.models import Argument, Pick
from advancement.queries.arguments import made_by, retryable
from advancement.rules.prompts import Kind
from advancement.services import arguing, deciding
from advancement.views.moves import argument_move, session_move
from campaigns import queries
from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.text import whole_number
from campaigns.views.moves import SignedInRequest, posted, signed_in


@signed_in
def argue(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = access.session_for(request.user, pk)
    sent = posted(request) or request.GET
    pick = session.picks.filter(pk=whole_number(sent.get("prompt")) or 0).first()
    misses = list(retryable(session).filter(made_by(viewer))[:50])
    earlier = next((miss for miss in misses if miss.pk == whole_number(sent.get("retry_of"))), None)
    initial = {"prompt": pick and pick.pk}
    if earlier:
        initial |= wording_of(earlier) | {"retry_of": earlier.pk}
    form = ArgumentForm(viewer, pick, posted(request), initial=initial)

    def perform() -> Argument:
        return arguing.make_argument(
            session,
            actor=request.user,
            pick_id=form.cleaned_data["prompt"],
            claim=form.claim(),
            **form.values("key"),
        )

    return session_move(
        request,
        viewer,
        session,
        form,
        perform,
        button="Make the argument",
        open_picks=session.picks.filter(phase=session.phase),
        misses=misses,
        earlier=earlier,
        **_about(viewer, pick),
    )


@signed_in
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = access.argument_for(request.user, pk)
    access.require_author(viewer, argument)
    form = ArgumentForm(viewer, argument.pick, posted(request))
    form.edits(argument, wording_of)
    return argument_move(
        request,
        viewer,
        argument,
        form,
        lambda: arguing.edit_argument(argument, actor=request.user, claim=form.claim()),
        lead=f"The GM's note: {argument.note}" if argument.note else "An edit clears the target.",
        button="Save",
        subject=None,
        **_about(viewer, argument.pick),
    )


@signed_in
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = access.argument_for(request.user, pk)
    access.require_author(viewer, argument)
    return argument_move(
        request,
        viewer,
        argument,
        MoveForm(posted(request)),
        lambda: arguing.withdraw_argument(argument, actor=request.user),
        notice="It is withdrawn.",
        heading="Withdraw this argument?",
        lead="It leaves the page, and you can answer the prompt again.",
        button="Withdraw it",
    )


@signed_in
def roll(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = access.argument_for(request.user, pk)
    viewer.require_player()
    form = RollForm(viewer, posted(request))

    def perform() -> Argument:
        return deciding.roll_argument(
            argument,
            actor=request.user,
            real_die=form.cleaned_data["die"],
            seen_target=form.cleaned_data["target"],
            **form.values("seen", "key"),
        )

    heading = "Roll" if viewer.is_user(argument.author_id) else f"Roll for {argument.speaker}"
    return argument_move(
        request, viewer, argument, form, perform, heading=heading, button="Roll 1d20"
    )


def _about(viewer: Viewer, pick: Pick | None) -> dict[str, Any]:
    is_bond = pick is not None and pick.kind == Kind.BOND
    return {
        "template": "advancement/moves/argument.html",
        "heading": pick.text if pick else "Make an argument",
        "pick": pick,
        "contacts": queries.contacts(viewer) if is_bond else (),
    }
