"""A GM's moves on arguments."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement import access
from advancement.forms.arguments import DieForm, NoteForm, StrikeForm, TableForm, TargetForm
from advancement.live import SESSION_PAGE
from advancement.models import Argument, GameSession
from advancement.queries.arguments import character_to_retry, next_to_judge, retryable
from advancement.queries.board import table_prompts
from advancement.queries.consequences import what_stays
from advancement.queries.menus import at_the_table, likely_contacts
from advancement.rules.arguments import bar_to_correcting
from advancement.rules.odds import LADDER
from advancement.services import deciding, hooks
from advancement.views.finders import ARGUMENT, SESSION
from campaigns.models import Role
from campaigns.moves import Found, Move
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.paths import path_to
from campaigns.search.names import character_menu
from campaigns.text import whole_number


def _onward(at: Found[Argument], argument: Argument) -> str:
    """From the queue, to the next that is waiting."""
    if "queue" not in at.query:
        return argument.get_absolute_url()
    return f"{path_to('judging_queue', argument.pick.session_id)}?after={argument.pk}"


@require_safe
@signed_in
def queue(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, session = access.session_for(request.user, pk)
    viewer.require_gm_role()
    waiting, argument = next_to_judge(session, whole_number(request.GET.get("after")) or 0)
    context = {
        "viewer": viewer,
        "tab": "sessions",
        "session": session,
        "argument": argument if viewer.is_gm else None,
        "waiting": waiting,
        "ladder": LADDER,
    }
    return render(request, "advancement/queue.html", context)


judge = Move(
    ARGUMENT / "judge",
    offered=lambda at: at.row.is_undecided,
    form=TargetForm,
    needs=["target"],
    initial=lambda at: {"target": at.row.target},
    service=deciding.judge_argument,
    heading="Set the target",
    button="Set it",
    leads_to=_onward,
)

send_back = Move(
    ARGUMENT / "send-back",
    offered=lambda at: at.row.is_undecided,
    form=NoteForm,
    needs=["note"],
    service=deciding.send_back,
    heading="Send it back",
    lead="Its author can then edit it.",
    button="Send it back",
    leads_to=_onward,
)

strike = Move(
    ARGUMENT / "strike",
    offered=lambda at: not (at.row.struck or at.row.withdrawn),
    form=StrikeForm,
    needs=["reason"],
    service=deciding.strike_argument,
    heading="Strike this argument?",
    lead="For one that is unacceptable, or contradicts the world. Its text is hidden from all but "
    "the GMs and its author. What it put into the world goes, but for a hook or a contact that "
    "someone has worked on since. This is final.",
    button="Strike it",
    notice=lambda at, struck: what_stays(struck),
)

correct_die = Move(
    ARGUMENT / "correct-die",
    offered=lambda at: not bar_to_correcting(at.row.state),
    form=DieForm,
    needs=["die"],
    service=deciding.correct_die,
    heading="Correct the die",
    lead="Everyone will see what was first entered. The world follows the corrected die, but a "
    "hook or a contact that someone has worked on since stays.",
    button="Correct it",
    notice=lambda at, corrected: what_stays(corrected),
)

make_hook = Move(
    ARGUMENT / "hook",
    offered=lambda at: at.row.is_failed_rumour and at.row.pk not in at.row.pick.session.hooked_ids,
    service=hooks.hook_failed_rumour,
    heading="Make a hook of it?",
    lead="A false rumour can still lead somewhere. The players are not told.",
    button="Make a hook",
    notice="It is among your hooks.",
    leads_to=lambda at, hook: at.row.pick.session.get_absolute_url(),
)


def _table_screen(at: Found[GameSession]) -> dict[str, Any]:
    context = SESSION_PAGE.context(at.row.pk, at.viewer, is_table=True)
    menu = character_menu(at.campaign)
    # A GM makes their own arguments again on the game session's page.
    members = at.campaign.memberships.exclude(role=Role.GM).values("user")
    misses = retryable(at.row).filter(Q(author=None) | Q(author__in=members))[:30]
    chosen = whole_number((at.sent or at.query).get("character"))
    wanted = [pk for pk in (chosen, *(one.character_id for one in misses)) if pk]
    # NPCs and the retired are asked for nothing, but can still be named.
    asked = Q(npc=False, retired=False) | Q(pk__in=wanted)
    if menu.is_long:
        characters = at_the_table(at.viewer, at.row, wanted)
    else:
        characters = list(menu.rows.filter(asked))
    has_others = menu.is_long or menu.rows.exclude(asked).exists()
    return context | {
        "is_table": True,
        "table_prompts": table_prompts(at.viewer, context["rounds"], characters),
        "characters": characters,
        "contacts": likely_contacts(at.viewer, Q(character__in=characters)),
        "names_url": menu.url if has_others else "",
        "misses": [(one, character_to_retry(one, characters)) for one in misses],
    }


# A10. The one address is both the live page and its form's move.
table = Move(
    SESSION / "table",
    offered=lambda at: at.row.takes_arguments,
    form=TableForm,
    needs=["prompt", "target"],
    service=deciding.argue_at_table,
    heading="At the table",
    template="advancement/table.html",
    context=_table_screen,
)
