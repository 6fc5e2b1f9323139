"""The host's moves."""

from django.http import HttpResponse

from campaigns.forms.base import MoveForm, attributes
from campaigns.views.moves import SignedInRequest, posted, signed_in
from matrix import access
from matrix.forms import hosting as forms
from matrix.models import Action, Post
from matrix.queries.elements import known_elements, mentions, new_elements_in
from matrix.queries.story import added_since, versions_of
from matrix.rules.world import Element
from matrix.services import games, hosting, nudging, remarks, renaming, vetoes
from matrix.views.moves import ADDITIONS, game_move, hosted_game, seen_in


@signed_in
def veto(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    reader.require_host()
    others = versions_of(reader.game, action.scene).exclude(pk=action.pk)
    form = forms.VetoForm(others, posted(request))

    def perform() -> Action:
        return vetoes.veto_action(
            action,
            actor=request.user,
            also=form.cleaned_data.get("also", ()),
            renames=form.renames(),
            **form.values("reason", "seen", "key"),
        )

    def name_rows() -> list[tuple[Element, str, list[Action]]]:
        typed, game = dict(form.renames()), reader.game
        return [
            (one, typed.get(one.name, ""), mentions(game, one.name, besides=action))
            for one in new_elements_in(game, action)
        ]

    return game_move(
        request,
        reader,
        form,
        perform,
        heading=f"Veto {action}?",
        lead="A veto is for what is socially unacceptable, and it is final. The text is hidden "
        "from all but the host, the GMs and its author.",
        button="Veto it",
        template="matrix/moves/veto.html",
        subject="matrix/moves/vetoed_scene.html",
        action=action,
        name_rows=name_rows,
    )


@signed_in
def rename_element(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    game = reader.game
    known = known_elements(game)
    form = forms.RenameForm(known, posted(request))

    def perform() -> None:
        renaming.rename_element(game, actor=request.user, **form.values("element", "name", "key"))

    chosen = next((one for one in known if one.name == form["element"].value()), None)
    left = mentions(game, chosen.name) if chosen else []
    hint = f" The old name seems to be written in {', '.join(map(str, left))}." if left else ""
    return game_move(
        request,
        reader,
        form,
        perform,
        template="matrix/moves/rename.html",
        notice=f"It is renamed.{hint}",
        heading="Rename an element",
        button="Rename it",
    )


@signed_in
def decline_veto(request: SignedInRequest, pk: int) -> HttpResponse:
    reader, action = access.action_for(request.user, pk)
    reader.require_judge_of(action)
    form = MoveForm(posted(request))
    return game_move(
        request,
        reader,
        form,
        lambda: vetoes.decline_veto(action, actor=request.user, **form.values("seen")),
        notice=f"{action} stands.",
        heading=f"Let {action} stand?",
        lead="The requests to veto it leave the desk. You can still veto it later.",
        button="Let it stand",
        subject="matrix/moves/objections.html",
        action=action,
        objections=action.veto_requests.filter(answered=False).order_by("pk"),
        seen=seen_in(request),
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
        lambda: hosting.waive_wait(reader.game, actor=request.user, **form.values("seen", "key")),
        heading="Waive the wait?",
        lead="For a game that has stalled. Whoever added last may add once more, and the thread "
        "says so.",
        button="Waive it",
        subject=ADDITIONS,
        additions=added_since(reader.game, seen_in(request)),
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

    def perform() -> Post:
        values = form.values("epilogue", "seen", "key")
        return games.close_game(reader.game, actor=request.user, **values)

    return game_move(
        request,
        reader,
        form,
        perform,
        heading="Close the game",
        lead="A closed game takes only remarks and vetoes. You can reopen it.",
        button="Close the game",
        subject=ADDITIONS,
        additions=added_since(reader.game, seen_in(request)),
    )


@signed_in
def correct_epilogue(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = hosted_game(request, pk)
    game = reader.game
    form = forms.ClosingForm(posted(request))
    form.edits(game, attributes("epilogue"))
    return game_move(
        request,
        reader,
        form,
        lambda: games.correct_epilogue(game, actor=request.user, **form.values("epilogue")),
        heading="The epilogue",
        lead="It changes in the thread, the story and the book. The thread says that it has.",
        button="Save",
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
    form = forms.NudgeForm(posted(request))
    form.edits(reader.game, lambda game: {"days": game.quiet_days})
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
