"""A GM's moves on arguments."""

from django.http import HttpResponse

from advancement import access
from advancement.forms.arguments import DieForm, NoteForm, StrikeForm, TableForm, TargetForm
from advancement.models import Argument
from advancement.queries.arguments import character_to_retry, retryable
from advancement.queries.board import board, table_prompts
from advancement.queries.consequences import what_stays
from advancement.services import deciding, hooks
from advancement.views.moves import argument_move, session_move
from campaigns import queries
from campaigns.access import for_gm
from campaigns.forms.base import MoveForm
from campaigns.views.moves import SignedInRequest, posted, signed_in


@signed_in
def judge(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = for_gm(access.argument_for(request.user, pk))
    form = TargetForm(posted(request), initial={"target": argument.target})
    return argument_move(
        request,
        viewer,
        argument,
        form,
        lambda: deciding.judge_argument(
            argument, actor=request.user, **form.values("target", "seen")
        ),
        heading="Set the target",
        button="Set it",
    )


@signed_in
def send_back(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = for_gm(access.argument_for(request.user, pk))
    form = NoteForm(posted(request))
    return argument_move(
        request,
        viewer,
        argument,
        form,
        lambda: deciding.send_back(argument, actor=request.user, **form.values("note", "seen")),
        heading="Send it back",
        button="Send it back",
    )


@signed_in
def strike(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = for_gm(access.argument_for(request.user, pk))
    form = StrikeForm(posted(request))
    return argument_move(
        request,
        viewer,
        argument,
        form,
        lambda: deciding.strike_argument(
            argument, actor=request.user, **form.values("reason", "seen")
        ),
        notice=what_stays,
        heading="Strike this argument?",
        lead="For one that is unacceptable, or contradicts the world. Its text is hidden from all "
        "but the GMs and its author. What it put into the world goes, but for a hook or a contact "
        "that someone has worked on since. This is final.",
        button="Strike it",
    )


@signed_in
def correct_die(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = for_gm(access.argument_for(request.user, pk))
    form = DieForm(posted(request))
    return argument_move(
        request,
        viewer,
        argument,
        form,
        lambda: deciding.correct_die(
            argument, actor=request.user, real_die=form.cleaned_data["die"]
        ),
        notice=what_stays,
        heading="Correct the die",
        lead="Everyone will see what was first entered. The world follows the corrected die, but "
        "a hook or a contact that someone has worked on since stays.",
        button="Correct it",
    )


@signed_in
def make_hook(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, argument = for_gm(access.argument_for(request.user, pk))
    return argument_move(
        request,
        viewer,
        argument,
        MoveForm(posted(request)),
        lambda: hooks.hook_failed_rumour(argument, actor=request.user),
        notice="It is among your hooks.",
        heading="Make a hook of it?",
        lead="A false rumour can still lead somewhere. The players are not told.",
        button="Make a hook",
    )


@signed_in
def table(request: SignedInRequest, pk: int) -> HttpResponse:
    """A10. The one address is both the live page and its form's move."""
    viewer, session = for_gm(access.session_for(request.user, pk))
    form = TableForm(posted(request), auto_id="table_%s")

    def perform() -> Argument:
        return deciding.argue_at_table(
            session,
            actor=request.user,
            pick_id=form.cleaned_data["prompt"],
            claim=form.claim(),
            real_die=form.cleaned_data["die"],
            **form.values("target", "new_character", "key"),
        )

    context = board(viewer, session)
    del context["viewer"], context["session"]
    characters = list(queries.characters(viewer))
    context |= {
        "is_table": True,
        "table_prompts": table_prompts(viewer, context["rounds"], characters),
        "characters": characters,
        "contacts": queries.contacts(viewer),
        "misses": [(one, character_to_retry(one, characters)) for one in retryable(session)[:30]],
    }
    return session_move(
        request, viewer, session, form, perform, template="advancement/table.html", **context
    )
