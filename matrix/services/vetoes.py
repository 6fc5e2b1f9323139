from collections.abc import Collection, Sequence

from campaigns import limits
from campaigns.models import User
from campaigns.refusal import Refusal, conflict, enforce
from campaigns.services.announcing import amend_announcements
from campaigns.text import clean_text
from matrix.models import Action, VetoRequest
from matrix.queries import story
from matrix.rules import play
from matrix.services.changes import Change, changing, make_once
from matrix.services.renaming import rename_in


def veto_action(
    action: Action,
    *,
    actor: User,
    reason: str,
    also: Collection[int] = (),
    renames: Sequence[tuple[str, str]] = (),
    seen: int | None = None,
    key: str = "",
) -> Action:
    """M18. `also` holds the ids of other versions of the same scene to veto with it.

    `renames` holds elements to rename in the same move, each as its name and the new one.
    """

    def make(change: Change) -> Action:
        change.require_host(while_open=False)
        target = _unvetoed(change, action)
        versions = story.versions_of(change.game, target.scene)
        enforce(play.bar_to_vetoing((version.as_version() for version in versions), seen))
        public_reason = clean_text(reason, "The reason for a veto", limits.NOTE_CHARACTERS)
        chosen = {target.pk, *also}
        if not chosen <= {version.pk for version in versions}:
            raise Refusal(
                "Only other versions of the same scene can be vetoed along with it.",
                code="other-scene",
            )
        for element, name in renames:
            rename_in(change, actor, element, name)
        change.game.actions.filter(pk__in=chosen, vetoed=False).update(
            vetoed=True, vetoed_by=actor, veto_reason=public_reason
        )
        VetoRequest.objects.filter(action__in=chosen).update(answered=True)
        change.settle_scene(target.scene)
        amend_announcements(change.game.campaign_id, "action", chosen)
        return change.action(target)

    sent = ("veto", action.pk, reason, sorted(also), *renames)
    return make_once(Action, make, action.game, actor, key, *sent)


def ask_for_veto(action: Action, *, actor: User, note: str, key: str = "") -> VetoRequest:
    """M19. It does not seat the asker, since a new name among the players would give them away."""

    def make(change: Change) -> VetoRequest:
        change.require_player()
        target = _unvetoed(change, action)
        if target.veto_requests.filter(asker=actor, answered=False).exists():
            raise conflict(
                f"You have already asked for a veto of {target}. The host has your note.",
                code="already-asked",
            )
        text = clean_text(note, "The note", limits.NOTE_CHARACTERS)
        return target.veto_requests.create(
            game=change.game, asker=actor, note=text, asked_in=change.bump()
        )

    return make_once(VetoRequest, make, action.game, actor, key, "ask", action.pk, note)


def decline_veto(action: Action, *, actor: User, seen: int | None = None) -> None:
    """M19."""
    with changing(action.game, actor) as change:
        change.require_host(while_open=False)
        target = change.action(action)
        change.reader.require_judge_of(target)
        requests = target.veto_requests.filter(answered=False)
        asked_in = requests.values_list("asked_in", flat=True)
        enforce(play.bar_to_letting_stand(target.as_version(), asked_in, seen))
        if requests.update(answered=True):
            change.bump()


def _unvetoed(change: Change, action: Action) -> Action:
    action = change.action(action)
    if action.vetoed:
        raise conflict(f"{action} is already vetoed, and a veto is final.", code="vetoed")
    return action
