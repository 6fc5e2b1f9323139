"""A player's moves."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import limits, prose
from campaigns.costly import while_typing
from campaigns.moves import Found, Move, anyone, player
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.refusal import Refusal
from campaigns.text import clean_line, clean_text
from matrix import access
from matrix.forms.composer import ActionForm, ReadingForm, RemarkForm, RevisionForm
from matrix.forms.hosting import VetoRequestForm
from matrix.models import Action, Game
from matrix.queries import story
from matrix.queries.thread import bookmark_in
from matrix.rules import play
from matrix.rules.renaming import present_name
from matrix.rules.telling import MOST_PARAGRAPHS, MOST_WORDS
from matrix.services import actions, players, remarks, vetoes
from matrix.views import reading
from matrix.views.finders import ACTION, GAME, QUOTED_ACTION, reader_at, seen_at

add_action = Move(
    GAME / "actions",
    meant_for=player,
    offered=lambda at: not play.bar_to_adding(at.row.table, at.user.pk),
    form=ActionForm,
    needs=["text"],
    service=actions.add_action,
    heading="What happens next?",
    button="Post",
    template="matrix/moves/compose.html",
    context=lambda at: {"additions": story.actions(at.row).order_by("-number")[:5]},
)


def _bar_to_rewriting(at: Found[Action]) -> Refusal | None:
    """Only a player opens the form. One who has lost that role since gets their text back."""
    player(at)
    return play.bar_to_rewriting(at.row.game.table, at.row.as_version())


def _bar_to_correcting(at: Found[Action]) -> Refusal | None:
    player(at)
    version = at.row.as_version()
    return play.bar_to_correcting(at.row.game.table, version, at.user.pk, timezone.now())


def _old_version(at: Found[Action]) -> list[Action | None]:
    return [at.row if reader_at(at).may_read(at.row) else None]


def _revising(at: Found[Action], *, quoted: bool) -> dict[str, Any]:
    """One draft for a whole scene, so that a correction that comes too late can be a rewrite."""
    return {
        "draft_name": f"revision:{at.row.game_id}:{at.row.scene}",
        "subject": QUOTED_ACTION if quoted else None,
    }


rewrite = Move(
    ACTION / "rewrite",
    meant_for=player,
    bar=_bar_to_rewriting,
    form=RevisionForm,
    needs=["text"],
    form_args=_old_version,
    service=actions.rewrite_action,
    heading="Rewrite {row}",
    lead="Change a word or all of it. Yours replaces it, in the same place in the story.",
    button="Post the rewrite",
    template="matrix/moves/compose.html",
    context=lambda at: {
        **_revising(at, quoted=bool(at.sent)),
        "warning": None if at.sent else play.bar_to_adding(at.row.game.table, at.user.pk),
    },
)

correct = Move(
    ACTION / "correct",
    meant_for=player,
    bar=_bar_to_correcting,
    form=RevisionForm,
    needs=["text"],
    form_args=_old_version,
    service=actions.correct_action,
    heading="Correct {row}",
    lead="It will be marked as edited, and the earlier text stays on view.",
    button="Save the correction",
    template="matrix/moves/compose.html",
    context=lambda at: _revising(at, quoted=at.row.as_version().is_newer_than(seen_at(at))),
)

roll = Move(
    ACTION / "roll",
    bar=lambda at: play.bar_to_rolling(at.row.game.table, at.row.as_version(), at.user.pk),
    service=actions.roll_against,
    heading="Roll against {row}?",
    button="Roll 2d6",
    leads_to=lambda at, made: at.row.get_absolute_url(),
    template="matrix/moves/roll.html",
    context=lambda at: {"subject": QUOTED_ACTION},
)

add_remark = Move(
    GAME / "remarks",
    meant_for=player,
    offered=lambda at: not at.row.is_draft,
    form=RemarkForm,
    needs=["text"],
    service=remarks.add_remark,
    heading="Make a remark",
    lead="Never part of the story. Keep it light, and take disputes elsewhere.",
    button="Post the remark",
)

ask_for_veto = Move(
    ACTION / "ask-veto",
    offered=lambda at: not (at.row.vetoed or reader_at(at).has_host_powers),
    form=VetoRequestForm,
    needs=["note"],
    service=vetoes.ask_for_veto,
    heading="Ask for a veto of {row}",
    lead="For something that is not acceptable at this table. The host and the GMs see your "
    "note, but not your name.",
    button="Send the note",
    notice="The host and the GMs have your note. They are not told who sent it.",
    leads_to=lambda at, made: at.row.get_absolute_url(),
    context=lambda at: {"subject": QUOTED_ACTION},
)


def _is_in(at: Found[Game]) -> bool:
    return not any(mark.stepped_out for mark in bookmark_in(at.row.pk, at.user.pk))


step_out = Move(
    GAME / "step-out",
    require=player,
    offered=lambda at: at.row.is_open and not reader_at(at).is_host and _is_in(at),
    service=players.step_out,
    heading="Step out of this game?",
    lead="What you wrote stays, and the game stops waiting on you, here and by mail. Post "
    "whenever you like, and you are back in.",
    button="Step out",
    notice="You have stepped out.",
)

# For the API. A page reports as it scrolls, which must not use up its reader's moves.
mark_read = Move(
    GAME / "read",
    require=anyone,
    offered=lambda at: not at.row.is_draft,
    even_if_archived=True,
    form=ReadingForm,
    service=players.mark_read,
    heading="Mark posts as read",
    methods=["POST"],
    view=reading.read,
)


@while_typing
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
