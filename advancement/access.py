"""Whoever can see a campaign sees its arguments and chronicle. Hooks and notes are for GMs."""

from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from advancement.models import Argument, Entry, GameSession, Hook, Prompt
from advancement.rules.arguments import bar_to_rolling
from campaigns.access import Viewer, Visitor, viewer_of
from campaigns.compiled import Compiled
from campaigns.refusal import forbidden

Kept = TypeVar("Kept", Entry, Hook, Prompt)


@Compiled
def session_by_id(pk: int) -> QuerySet[GameSession]:
    return GameSession.objects.select_related("campaign").filter(pk=pk)


def session_for(visitor: Visitor, pk: int) -> tuple[Viewer, GameSession]:
    session = session_by_id.get_or_404(pk)
    return viewer_of(visitor, session.campaign), session


def argument_for(visitor: Visitor, pk: int) -> tuple[Viewer, Argument]:
    arguments = Argument.objects.select_related("pick__session__campaign", "author", "character")
    argument = get_object_or_404(arguments, pk=pk)
    viewer = viewer_of(visitor, argument.pick.session.campaign)
    return viewer, argument


def kept_by_gm(visitor: Visitor, model: type[Kept], pk: int) -> tuple[Viewer, Kept]:
    """A row that only a GM ever asks for by its id."""
    row = get_object_or_404(model._default_manager.select_related("campaign"), pk=pk)
    viewer = viewer_of(visitor, row.campaign)
    if not viewer.has_gm_role:
        raise Http404
    return viewer, row


def may_read(viewer: Viewer, argument: Argument) -> bool:
    """A8. A withdrawn argument is its author's again."""
    is_author = viewer.is_user(argument.author_id)
    if argument.withdrawn:
        return is_author
    return not argument.struck or viewer.has_gm_role or is_author


def may_roll(viewer: Viewer, argument: Argument) -> bool:
    is_own = viewer.can_play and viewer.is_user(argument.author_id)
    return (is_own or viewer.is_gm) and not bar_to_rolling(argument.state)


def require_author(viewer: Viewer, argument: Argument) -> None:
    viewer.require_player()
    if not viewer.is_user(argument.author_id):
        raise forbidden("Only its author can edit or withdraw an argument.", code="not-the-author")
