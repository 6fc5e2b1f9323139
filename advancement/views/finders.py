from typing import Any

from django.urls import reverse

from advancement import access
from advancement.models import Argument, Entry, GameSession, Hook, Prompt
from campaigns.access import Viewer
from campaigns.moves import Finder, gm, gm_role


def live_pages(session: GameSession) -> list[str]:
    return [session.get_absolute_url(), reverse("table", args=[session.pk])]


def session_page(session: GameSession) -> dict[str, Any]:
    return {
        "template": "advancement/moves/base.html",
        "tab": "sessions",
        "session": session,
        "version": session.version,
        "back": session.get_absolute_url(),
        "shown_on": live_pages(session),
    }


def argument_page(viewer: Viewer, argument: Argument) -> dict[str, Any]:
    """The argument is quoted above the form."""
    quoted = "advancement/moves/quoted.html" if access.may_read(viewer, argument) else None
    return session_page(argument.pick.session) | {"argument": argument, "subject": quoted}


def _kept_by_gm(model: type[access.Kept], under: str) -> Finder[access.Kept]:
    return Finder(lambda user, pk: access.kept_by_gm(user, model, pk), under=under, require=gm_role)


SESSION = Finder(access.session_for, lambda at: session_page(at.row), under="sessions", require=gm)
ARGUMENT = Finder(
    access.argument_for, lambda at: argument_page(at.viewer, at.row), under="arguments", require=gm
)
ENTRY = _kept_by_gm(Entry, "entries")
PROMPT = _kept_by_gm(Prompt, "prompts")
HOOK = _kept_by_gm(Hook, "hooks")
