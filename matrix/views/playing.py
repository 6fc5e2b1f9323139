"""A player's moves."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import limits, prose
from campaigns.forms.base import MoveForm
from campaigns.refusal import enforce
from campaigns.text import clean_line, clean_text
from campaigns.views.moves import SignedInRequest, posted, signed_in
from matrix import access
from matrix.forms.composer import ActionForm, RemarkForm
from matrix.forms.hosting import VetoRequestForm
from matrix.models import Action
from matrix.queries import story
from matrix.rules import play
from matrix.rules.renaming import present_name
from matrix.rules.telling import MOST_PARAGRAPHS, MOST_WORDS
from matrix.services import actions, players, remarks, vetoes
from matrix.views.moves import ADDITIONS, QUOTED_ACTION, game_move, seen_in


@signed_in
def add_action(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = access.game_for(request.user, pk)
    form = ActionForm(posted(request))

    def perform() -> Action:
        return actions.add_action(
            reader.game, actor=request.user, telling=form.telling(), **form.values("seen", "key")
        )

    return game_move(
        request,
        reader,
        form,
        perform,
        template="matrix/moves/compose.html",
        heading="What happens next?",
        button="Post",
        # The thread page shows new additions itself. This page stands in for it without scripts.
        subject=None if request.htmx else ADDITIONS,
        additions=story.actions(reader.game).order_by("-number")[:5],
    )


@signed_in
def rewrite(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    table = reader.game.table
    if request.method != "POST":
        reader.viewer.require_player()
        enforce(play.bar_to_rewriting(table, action.as_version()))
    form = ActionForm(posted(request), action if reader.may_read(action) else None)

    def perform() -> Action:
        return actions.rewrite_action(
            action, actor=request.user, telling=form.telling(), **form.values("seen", "key")
        )

    return game_move(
        request,
        reader,
        form,
        perform,
        template="matrix/moves/compose.html",
        heading=f"Rewrite {action}",
        lead="Change a word or all of it. Yours replaces it, in the same place in the story.",
        warning=None if form.is_bound else play.bar_to_adding(table, request.user.pk),
        button="Post the rewrite",
        draft_name=_revision_draft(action),
        subject=QUOTED_ACTION if form.is_bound else None,
        action=action,
    )


@signed_in
def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    if request.method != "POST":
        reader.viewer.require_player()
        version = action.as_version()
        enforce(play.bar_to_correcting(reader.game.table, version, request.user.pk, timezone.now()))
    form = ActionForm(posted(request), action if reader.may_read(action) else None)

    def perform() -> Action:
        return actions.correct_action(
            action, actor=request.user, telling=form.telling(), **form.values("seen")
        )

    return game_move(
        request,
        reader,
        form,
        perform,
        template="matrix/moves/compose.html",
        heading=f"Correct {action}",
        lead="It will be marked as edited, and the earlier text stays on view.",
        button="Save the correction",
        draft_name=_revision_draft(action),
        subject=QUOTED_ACTION if action.as_version().is_newer_than(seen_in(request)) else None,
        action=action,
    )


@signed_in
def roll(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    if request.method != "POST":
        reader.viewer.require_player()
        enforce(play.bar_to_rolling(reader.game.table, action.as_version(), request.user.pk))
    form = MoveForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: (
            actions.roll_against(action, actor=request.user, **form.values("seen", "key")).action
        ),
        template="matrix/moves/roll.html",
        heading=f"Roll against {action}?",
        button="Roll 2d6",
        subject=QUOTED_ACTION,
        action=action,
    )


@signed_in
def add_remark(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = access.game_for(request.user, pk)
    form = RemarkForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: remarks.add_remark(reader.game, actor=request.user, **form.values("text", "key")),
        heading="Make a remark",
        lead="Never part of the story. Keep it light, and take disputes elsewhere.",
        button="Post the remark",
    )


@signed_in
def ask_for_veto(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    reader.viewer.require_player()
    form = VetoRequestForm(posted(request))

    def perform() -> Action:
        vetoes.ask_for_veto(action, actor=request.user, **form.values("note", "key"))
        return action

    return game_move(
        request,
        reader,
        form,
        perform,
        notice="The host and the GMs have your note. They are not told who sent it.",
        heading=f"Ask for a veto of {action}",
        lead="For something that is not acceptable at this table. The host and the GMs see your "
        "note, but not your name.",
        button="Send the note",
        subject=QUOTED_ACTION,
        action=action,
    )


@signed_in
def step_out(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = access.game_for(request.user, pk)
    reader.viewer.require_player()
    return game_move(
        request,
        reader,
        MoveForm(posted(request)),
        lambda: players.step_out(reader.game, actor=request.user),
        notice="You have stepped out.",
        heading="Step out of this game?",
        lead="What you wrote stays, and the game stops waiting on you, here and by mail. Post "
        "whenever you like, and you are back in.",
        button="Step out",
    )


@require_POST
@signed_in
def count(request: SignedInRequest, pk: int) -> HttpResponse:
    """The composer's counter and preview. It is the same count that a post is judged by."""
    reader = access.started_game_for(request.user, pk)
    reader.viewer.require_player()
    text = clean_text(
        request.POST.get("text", ""), "An action's text", limits.POST_CHARACTERS, required=False
    )
    context = {
        "game": reader.game,
        "text": text,
        "count": prose.count(text),
        "most": prose.Count(MOST_WORDS, MOST_PARAGRAPHS),
    }
    return render(request, "matrix/composer/count.html", context)


@require_POST
@signed_in
def name_now(request: SignedInRequest, pk: int) -> HttpResponse:
    """For a form that holds a name which has left the story. No page can list the old names."""
    reader = access.started_game_for(request.user, pk)
    reader.viewer.require_player()
    name = clean_line(request.POST.get("name", ""), "The name")
    return JsonResponse({"name": present_name(name, reader.game.world, reader.game.former_names)})


def _revision_draft(action: Action) -> str:
    """One draft for a whole scene, so that a correction that comes too late can be a rewrite."""
    return f"revision:{action.game_id}:{action.scene}"
