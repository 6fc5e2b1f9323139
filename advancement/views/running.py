"""A GM's moves on a game session."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from advancement import access
from advancement.forms.running import NotesForm, PhaseForm, PicksForm, SessionForm, billing_of
from advancement.queries.arguments import would_lapse
from advancement.services import sessions
from advancement.views.moves import session_move
from campaigns.access import campaign_for, for_gm
from campaigns.forms.base import MoveForm, attributes
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@signed_in
def new_session(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = SessionForm(posted(request), initial={"time_zone": timezone.get_current_timezone_name()})

    def perform() -> Done:
        made = sessions.create_session(
            viewer.campaign, actor=request.user, billing=form.billing(), **form.values("key")
        )
        return Done(made.get_absolute_url())

    context = {
        "viewer": viewer,
        "heading": "Plan a game session",
        "lead": "It starts with the last one's prompts, or the standard eight if it is the first.",
        "button": "Plan it",
        "back": reverse("sessions", args=[slug]),
    }
    return make_move(request, form, perform, context)


@signed_in
def edit_session(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = for_gm(access.session_for(request.user, pk))
    form = SessionForm(posted(request))
    form.edits(session, billing_of)
    form.fields["number"].help_text = ""
    return session_move(
        request,
        viewer,
        session,
        form,
        lambda: sessions.update_session(session, actor=request.user, billing=form.billing()),
        heading="Title and date",
        button="Save",
    )


@signed_in
def change_phase(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = for_gm(access.session_for(request.user, pk))
    form = PhaseForm(posted(request), initial={"phase": request.GET.get("phase", session.phase)})
    return session_move(
        request,
        viewer,
        session,
        form,
        lambda: sessions.move_to_phase(
            session, actor=request.user, **form.values("phase", "confirm", "warned")
        ),
        heading="Move to another phase",
        button="Move on",
        subject="advancement/moves/lapsing.html",
        lapsing=would_lapse(session).select_related("author", "character"),
    )


@signed_in
def pick_prompts(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = for_gm(access.session_for(request.user, pk))
    form = PicksForm(session, posted(request))
    return session_move(
        request,
        viewer,
        session,
        form,
        lambda: sessions.pick_prompts(session, actor=request.user, picks=form.picks()),
        template="advancement/moves/picks.html",
        heading="Pick the prompts",
        lead="The next game session will start with the same picks.",
        button="Save",
    )


@signed_in
def write_notes(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = for_gm(access.session_for(request.user, pk))
    form = NotesForm(posted(request))
    form.edits(session, attributes("notes"))
    return session_move(
        request,
        viewer,
        session,
        form,
        lambda: sessions.write_notes(session, actor=request.user, **form.values("notes")),
        notice="Your notes are saved.",
        heading="Private notes",
        button="Save",
    )


@signed_in
def delete_session(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = for_gm(access.session_for(request.user, pk))

    def perform() -> Done:
        sessions.delete_session(session, actor=request.user)
        return Done(reverse("sessions", args=[viewer.campaign.slug]), f"{session} is deleted.")

    context = {
        "viewer": viewer,
        "heading": f"Delete {session}?",
        "lead": "Its notes go with it, and hooks that were planned for it are open again.",
        "subject": "advancement/moves/entries_in.html",
        "session": session,
        "button": "Delete",
        "back": session.get_absolute_url(),
    }
    return make_move(request, MoveForm(posted(request)), perform, context)
