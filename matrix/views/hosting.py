"""The host's moves."""

from typing import Any

from django.template.loader import render_to_string

from campaigns.moves import Edit, Found, Move
from campaigns.text import tidy_line
from matrix.forms import hosting as forms
from matrix.forms.world import EndingForm
from matrix.models import Action, Game, Post
from matrix.queries.elements import known_elements, mentions, new_elements_in
from matrix.queries.games import waiting_player
from matrix.queries.story import added_since, versions_of
from matrix.services import games, hosting, nudging, remarks, renaming, vetoes
from matrix.views.finders import ACTION, GAME, POST, PROBLEM, host, reader_at, seen_at


def _names_to_veto(at: Found[Action]) -> dict[str, Any]:
    typed, game = dict(forms.renames_in(at.sent)), at.row.game
    rows = [
        (one, typed.get(one.name, ""), mentions(game, one.name, besides=at.row))
        for one in new_elements_in(game, at.row)
    ]
    return {"subject": "matrix/moves/vetoed_scene.html", "name_rows": rows}


veto = Move(
    ACTION / "veto",
    require=host,
    offered=lambda at: not at.row.vetoed,
    form=forms.VetoForm,
    needs=["reason"],
    form_args=lambda at: [versions_of(at.row.game, at.row.scene).exclude(pk=at.row.pk)],
    service=vetoes.veto_action,
    heading="Veto {row}?",
    lead="A veto is for what is socially unacceptable, and it is final. The text is hidden "
    "from all but the host, the GMs and its author.",
    button="Veto it",
    template="matrix/moves/veto.html",
    context=_names_to_veto,
)


def _renamed(at: Found[Game], post: Post) -> str:
    left = ", ".join(map(str, mentions(at.row, tidy_line(at.sent.get("element", "")))))
    return "It is renamed." + (f" The old name seems to be written in {left}." if left else "")


rename_element = Move(
    GAME / "rename",
    offered=lambda at: not at.row.is_draft,
    form=forms.RenameForm,
    needs=["element", "name"],
    form_args=lambda at: [known_elements(at.row)],
    service=renaming.rename_element,
    heading="Rename an element",
    lead=lambda at: render_to_string("matrix/moves/renaming_help.html"),
    button="Rename it",
    notice=_renamed,
)

decline_veto = Move(
    ACTION / "let-stand",
    require=lambda at: reader_at(at).require_judge_of(at.row),
    offered=lambda at: at.row.pk in at.row.game.objected_ids,
    service=vetoes.decline_veto,
    heading="Let {row} stand?",
    lead="The requests to veto it leave the desk. You can still veto it later.",
    button="Let it stand",
    notice="{row} stands.",
    context=lambda at: {
        "subject": "matrix/moves/objections.html",
        "objections": at.row.veto_requests.filter(answered=False).order_by("pk"),
        "seen": seen_at(at),
    },
)

remove_remark = Move(
    POST / "remove",
    offered=lambda at: at.row.kind == Post.Kind.REMARK and not at.row.removed,
    service=remarks.remove_remark,
    heading="Remove this remark?",
    lead="Its text is hidden from everyone, and the thread says that a remark was removed.",
    button="Remove it",
    leads_to=lambda at, made: at.row.get_absolute_url(),
)

pose_problem = Move(
    GAME / "problems",
    offered=lambda at: at.row.is_open,
    form=forms.ProblemForm,
    needs=["text"],
    service=hosting.pose_problem,
    heading="Pose a new problem",
    button="Pose it",
)

solve_problem = Move(
    PROBLEM / "solve",
    offered=lambda at: at.row.game.is_open and not at.row.solved,
    form=forms.SolutionForm,
    service=hosting.solve_problem,
    heading="Mark it solved",
    lead="{row.text}",
    button="It is solved",
)

prompt = Move(
    GAME / "prompt",
    "prompt_players",
    offered=lambda at: at.row.is_open,
    form=forms.PromptForm,
    service=hosting.prompt_players,
    heading="Ask what happens next",
    button="Ask",
)

remind = Move(
    GAME / "remind",
    "remind_players",
    offered=lambda at: at.row.is_open,
    service=nudging.remind_players,
    heading="Remind the players?",
    lead="Those who are in the game and may add get a mail. A game can send one reminder a day.",
    button="Remind them",
    notice="A reminder is on its way to {made}.",
)


def _unseen_additions(at: Found[Game]) -> dict[str, Any]:
    additions = added_since(at.row, seen_at(at))
    return {"subject": "matrix/moves/latest_additions.html", "additions": additions}


waive_wait = Move(
    GAME / "waive",
    offered=lambda at: waiting_player(at.row),
    service=hosting.waive_wait,
    heading="Waive the wait?",
    lead="For a game that has stalled. Whoever added last may add once more, and the thread "
    "says so.",
    button="Waive it",
    context=_unseen_additions,
)

hand_over = Move(
    GAME / "hand-over",
    offered=lambda at: at.row.is_open,
    form=forms.HandoverForm,
    service=hosting.hand_over,
    heading="Hand the game over",
    lead="The new host can veto, pose problems and close the game. You play on.",
    button="Hand it over",
)

close = Move(
    GAME / "close",
    "close_game",
    offered=lambda at: at.row.is_open,
    form=EndingForm,
    service=games.close_game,
    heading="Close the game",
    lead="A closed game takes only remarks and vetoes. You can reopen it.",
    button="Close the game",
    context=_unseen_additions,
)

correct_epilogue = Edit(
    GAME / "epilogue",
    offered=lambda at: at.row.is_closed,
    form=forms.ClosingForm,
    service=games.correct_epilogue,
    heading="The epilogue",
    lead="It changes in the thread, the story and the book. The thread says that it has.",
)

reopen = Move(
    GAME / "reopen",
    "reopen_game",
    offered=lambda at: at.row.is_closed,
    service=games.reopen_game,
    heading="Reopen the game?",
    lead="Play goes on from where it stopped. An epilogue stays only in the thread.",
    button="Reopen it",
)

set_nudge = Edit(
    GAME / "nudge",
    form=forms.NudgeForm,
    edits=lambda game: {"days": game.quiet_days},
    service=nudging.set_quiet_days,
    heading="When the game goes quiet",
    lead="The site asks “What happens next?”, in the thread and by mail. It asks once, and "
    "not again until someone has added to the story.",
    notice="The nudge is saved.",
)
