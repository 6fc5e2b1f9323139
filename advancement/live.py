"""A game session's live page, and what each member's own slots there depend on."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from copy import copy

from advancement import access
from advancement.models import Argument, GameSession
from advancement.queries import world
from advancement.queries.board import card_for, own_share, shared_board
from advancement.rules.odds import LADDER
from campaigns.access import Viewer
from campaigns.live.cache import digest, remember
from campaigns.live.pages import Context, LivePage
from campaigns.live.parts import render_parts
from campaigns.live.reusing import render_once


def _own(shared: Context, viewer: Viewer) -> Context:
    own, session = own_share(shared, viewer), shared["session"]
    slots: dict[str, str] = {}
    for argument in shared["arguments"]:
        if viewer.has_gm_role or viewer.is_user(argument.author_id):
            slots |= _slots_in_card(argument, session, viewer)
    for question in (one for one in own["questions"] if one.can_answer):
        inputs = {
            "session_id": session.pk,
            "pick_id": question.pick.pk,
            "retries": question.retries,
        }
        html = render_once("advancement/own/answer.html", **inputs)
        slots[f"prompt-{question.pick.pk}-own"] = html.strip()
    return own | {"slots": slots}


def _slots_in_card(argument: Argument, session: GameSession, viewer: Viewer) -> dict[str, str]:
    hooked = world.hooked_argument_ids(viewer, session) if argument.is_failed_rumour else set()

    def render() -> dict[str, str]:
        own = copy(argument)
        own.pick = copy(argument.pick)
        own.pick.session = session
        context = {"card": card_for(viewer, own, hooked), "argument": own, "viewer": viewer}
        return render_parts("advancement/own/card.html", context | {"ladder": LADDER})

    standing = viewer.role, viewer.campaign.archived, viewer.is_user(argument.author_id)
    key = digest("own card", argument, standing, argument.pk in hooked)
    return remember(key, render, lambda slots: sum(map(sys.getsizeof, slots.values())))


def _depends_on(shared: Context, viewers: Sequence[Viewer]) -> list[object]:
    session, states = shared["session"], defaultdict(list)
    for argument in shared["arguments"]:
        states[argument.player_id].append((argument.pk, argument.changed_in, argument.lapsed))
    asked = [one.pick.pk for one in shared["questions"] if one.pick.phase == session.phase]

    def inputs(viewer: Viewer) -> object:
        if viewer.is_gm:
            # Their desk also shows hooks, notes and who is in the company.
            return session.version, viewer.campaign.edition
        own = viewer.user and states.get(viewer.user.pk)
        return own, session.takes_arguments, viewer.can_play and asked

    return list(map(inputs, viewers))


SESSION_PAGE = LivePage(
    model=GameSession,
    find=access.session_for,
    by_id=access.session_by_id,
    shared=shared_board,
    template="advancement/pushed.html",
    own=_own,
    own_template="advancement/own/session.html",
    depends_on=_depends_on,
)
