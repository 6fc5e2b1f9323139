from collections.abc import Collection

from campaigns import limits
from campaigns.models import User
from campaigns.refusal import Refusal, conflict
from campaigns.services.announcing import amend_announcements
from campaigns.text import clean_text
from matrix.models import Action, VetoRequest
from matrix.services.changes import Change, changing, make_once


def veto_action(
    action: Action, *, actor: User, reason: str, also: Collection[int] = (), key: str = ""
) -> Action:
    """M18. `also` holds the ids of other versions of the same scene to veto with it."""

    def make(change: Change) -> Action:
        change.require_host(while_open=False)
        target = _unvetoed(change, action)
        public_reason = clean_text(reason, "The reason for a veto", limits.NOTE_CHARACTERS)
        scene = change.game.actions.filter(scene=target.scene)
        chosen = {target.pk, *also}
        if not chosen <= set(scene.values_list("pk", flat=True)):
            raise Refusal("Only other versions of the same scene can be vetoed along with it.")
        scene.filter(pk__in=chosen, vetoed=False).update(
            vetoed=True, vetoed_by=actor, veto_reason=public_reason
        )
        VetoRequest.objects.filter(action__in=chosen).update(answered=True)
        change.settle_scene(target.scene)
        amend_announcements(change.game.campaign_id, "action", chosen)
        return change.action(target)

    return make_once(Action, make, action.game, actor, key, "veto", action.pk, reason, sorted(also))


def ask_for_veto(action: Action, *, actor: User, note: str, key: str = "") -> VetoRequest:
    """M19. It does not seat the asker, since a new name among the players would give them away."""

    def make(change: Change) -> VetoRequest:
        change.require_player()
        target = _unvetoed(change, action)
        if target.veto_requests.filter(asker=actor, answered=False).exists():
            raise conflict(
                f"You have already asked for a veto of {target}. The host has your note."
            )
        text = clean_text(note, "The note", limits.NOTE_CHARACTERS)
        change.bump()
        return target.veto_requests.create(game=change.game, asker=actor, note=text)

    return make_once(VetoRequest, make, action.game, actor, key, "ask", action.pk, note)


def decline_veto(action: Action, *, actor: User) -> None:
    with changing(action.game, actor) as change:
        change.require_host(while_open=False)
        if action.veto_requests.filter(answered=False).update(answered=True):
            change.bump()


def _unvetoed(change: Change, action: Action) -> Action:
    action = change.action(action)
    if action.vetoed:
        raise conflict(f"{action} is already vetoed, and a veto is final.")
    return action
