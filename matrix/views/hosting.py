"""The host's moves."""

from django.http import HttpResponse

from campaigns.forms.base import MoveForm
from campaigns.views.moves import SignedInRequest, posted, signed_in
from matrix import access
from matrix.forms import hosting as forms
from matrix.models import Action, Post
from matrix.queries.story import versions_of
from matrix.services import games, hosting, nudging, remarks, vetoes
from matrix.views.moves import QUOTED_ACTION, game_move, hosted_game


@signed_in
def veto(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    reader.require_host()
    others = versions_of(reader.game, action.scene).exclude(pk=action.pk)
    form = forms.VetoForm(others, posted(request))

    def perform() -> Action:
        also = form.cleaned_data.get("also", ())
        return vetoes.veto_action(
            action, actor=request.user, also=also, **form.values("reason", "key")
        )

    return game_move(
        request,
        reader,
        form,
        perform,
        heading=f"Veto {action}?",
        lead="A veto is for what is socially unacceptable, and it is final. The text is hidden "
        "from all but the host, the GMs and its author.",
        button="Veto it",
        subject=QUOTED_ACTION,
        action=action,
    )


@signed_in
def decline_veto(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    reader.require_host()
    return game_move(
        request,
        reader,
        MoveForm(posted(request)),
        lambda: vetoes.decline_veto(action, actor=request.user),
        notice=f"{action} stands.",
        heading=f"Let {action} stand?",
        lead="The requests to veto it leave the desk. You can still veto it later.",
        button="Let it stand",
        subject=QUOTED_ACTION,
        action=action,
    )


@signed_in
def remove_remark(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, post = access.post_for(request.user, pk)
    reader.require_host()

    def perform() -> Post:
        remarks.remove_remark(post, actor=request.user)
        return post

    return game_move(
        request,
        reader,
        MoveForm(posted(request)),
        perform,
        heading="Remove this remark?",
        lead="Its text is hidden from everyone, and the thread says that a remark was removed.",
        button="Remove it",
    )


@signed_in
def pose_problem(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = forms.ProblemForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: hosting.pose_problem(reader.game, actor=request.user, **form.values("text", "key")),
        heading="Pose a new problem",
        button="Pose it",
    )


@signed_in
def solve_problem(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, problem = access.problem_for(request.user, pk)
    reader.require_host()
    form = forms.SolutionForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: hosting.solve_problem(problem, actor=request.user, **form.values("text", "key")),
        heading="Mark it solved",
        lead=problem.text,
        button="It is solved",
    )


@signed_in
def prompt(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = forms.PromptForm(reader.game, posted(request))

    def perform() -> Post:
        values = form.values("addressee", "text", "key")
        return hosting.prompt_players(reader.game, actor=request.user, **values)

    return game_move(request, reader, form, perform, heading="Ask what happens next", button="Ask")


@signed_in
def waive_wait(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = MoveForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: hosting.waive_wait(reader.game, actor=request.user, **form.values("key")),
        heading="Waive the wait?",
        lead="For a game that has stalled. Whoever added last may add once more, and the thread "
        "says so.",
        button="Waive it",
    )


@signed_in
def hand_over(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = forms.HandoverForm(reader.game, posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: hosting.hand_over(reader.game, actor=request.user, **form.values("host", "key")),
        heading="Hand the game over",
        lead="The new host can veto, pose problems and close the game. You play on.",
        button="Hand it over",
    )


@signed_in
def close(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = forms.ClosingForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: games.close_game(reader.game, actor=request.user, **form.values("epilogue", "key")),
        heading="Close the game",
        lead="A closed game takes only remarks and vetoes. You can reopen it.",
        button="Close the game",
    )


@signed_in
def reopen(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = MoveForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: games.reopen_game(reader.game, actor=request.user, **form.values("key")),
        heading="Reopen the game?",
        lead="Play goes on from where it stopped. An epilogue stays only in the thread.",
        button="Reopen it",
    )


@signed_in
def set_nudge(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    form = forms.NudgeForm(posted(request), initial={"days": reader.game.quiet_days})
    return game_move(
        request,
        reader,
        form,
        lambda: nudging.set_quiet_days(reader.game, actor=request.user, **form.values("days")),
        notice="The nudge is saved.",
        heading="When the game goes quiet",
        lead="The site asks “What happens next?”, in the thread and by mail. It asks once, and "
        "not again until someone has added to the story.",
        button="Save",
    )
