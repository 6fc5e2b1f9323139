"""A11: a GM's hooks. None of this moves a version, since no player sees any of it."""

from django.db.models import Model
from django.shortcuts import get_object_or_404

from advancement.models import Argument, GameSession, Hook
from advancement.services.arguing import amending
from advancement.services.consequences import hook_of
from campaigns import limits
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal, conflict
from campaigns.registry import game_apps
from campaigns.services.locking import locked, once
from campaigns.services.running import locked_for_gm
from campaigns.text import clean_text


def add_hook(
    campaign: Campaign, *, actor: User, text: str, session: GameSession | None = None, key: str = ""
) -> Hook:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Hook:
            viewer.require_gm()
            return _save(Hook(campaign=campaign), text, session, used=False)

        return once(Hook, make, actor=actor, key=key, sent=("hook", campaign.pk, text))


def hook_failed_rumour(argument: Argument, *, actor: User) -> Hook:
    with amending(argument, actor) as (viewer, argument):
        viewer.require_gm()
        if not argument.is_failed_rumour:
            raise conflict(
                "Only a rumour that failed can be made into a hook.", code="not-a-failed-rumour"
            )
        return hook_of(argument)


def update_hook(
    hook: Hook, *, actor: User, session: GameSession | None, used: bool, text: str | None = None
) -> Hook:
    """A hook is open, then planned for a game session, then used."""
    with locked_for_gm(hook, actor) as hook:
        return _save(hook, hook.text if text is None else text, session, used=used)


def start_story(hook: Hook, *, actor: User) -> Model:
    """It makes a draft, which no player sees, and the hook is then used."""
    with locked(hook.campaign_id, actor) as viewer:
        viewer.require_gm()
        hook = get_object_or_404(Hook, pk=hook.pk)
        if hook.used:
            raise conflict("This hook has been used. Open it again first.", code="used")
        draft = next(app.draft_story for app in game_apps if app.draft_story)(viewer, hook.text)
        _save(hook, hook.text, hook.session, used=True)
        return draft


def delete_hook(hook: Hook, *, actor: User) -> None:
    with locked(hook.campaign_id, actor) as viewer:
        viewer.require_gm()
        Hook.objects.filter(pk=hook.pk).delete()


def _save(hook: Hook, text: str, session: GameSession | None, *, used: bool) -> Hook:
    hook.text = clean_text(text, "The hook", limits.POST_CHARACTERS)
    if session and session.campaign_id != hook.campaign_id:
        raise Refusal("Choose a game session of this campaign.", code="other-campaign")
    hook.session = session
    hook.status = Hook.Status.USED if used else Hook.Status.PLANNED if session else Hook.Status.OPEN
    hook.save()
    return hook
