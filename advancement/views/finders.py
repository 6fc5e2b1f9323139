from typing import Any

from django.urls import reverse

from advancement import access
from advancement.models import Argument, Entry, GameSession, Hook, Prompt
from campaigns.access import Viewer
from campaigns.moves import Finder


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


SESSION = Finder(access.session_for, lambda at: session_page(at.row))
ARGUMENT = Finder(access.argument_for, lambda at: argument_page(at.viewer, at.row))
ENTRY = Finder[Entry](lambda user, pk: access.kept_by_gm(user, Entry, pk))
PROMPT = Finder[Prompt](lambda user, pk: access.kept_by_gm(user, Prompt, pk))
HOOK = Finder[Hook](lambda user, pk: access.kept_by_gm(user, Hook, pk))
