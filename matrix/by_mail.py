"""A reply to a story's mail, as declared moves."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import reverse

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.notices.by_mail import ByMail, Done, Step
from campaigns.refusal import conflict
from campaigns.services.replying import note_came_by_mail
from matrix.access import started_game_for
from matrix.models import Action, Game, Post, Roll
from matrix.queries import mail
from matrix.rules.replies import KEYWORDS, Deed, read_reply
from matrix.rules.telling import Telling


def _find(user: User, pk: int) -> tuple[Viewer, Game]:
    reader = started_game_for(user, pk)
    return reader.viewer, reader.game


def _steps(viewer: Viewer, game: Game, shown: Mapping[str, Any], text: str) -> Iterator[Step]:
    """E3: only a roll and a rewrite say what was `seen`."""
    last = game.actions.filter(current=True).order_by("-scene").values_list("focus", flat=True)
    deed, telling = read_reply(text, game.world, last.first() or "")
    # Whoever answers a mail has read it.
    yield Step("mark_read", game.pk, {"position": shown["position"]}, None)
    aimed_at, seen = shown["action"], {"seen": shown["version"]}
    if deed == Deed.ACTION:
        yield Step("add_action", game.pk, _answers(telling), _added, "Your action")
    elif deed == Deed.REMARK:
        yield Step("add_remark", game.pk, {"text": telling.text}, _remarked, "Your remark")
    elif aimed_at is None:
        raise conflict(f"That mail had no action for a {deed} to be aimed at.", code="no-action")
    elif deed == Deed.ROLL:
        yield Step("roll", aimed_at, seen, _rolled, "Your roll")
    else:
        yield Step("rewrite", aimed_at, _answers(telling) | seen, _added, "Your rewrite")


def _answers(telling: Telling) -> dict[str, object]:
    new, moves = telling.introduces or (), telling.moves or ()
    return {
        "text": telling.text,
        "focus": telling.focus,
        "new_name": [element.name for element in new],
        "new_kind": [element.kind for element in new],
        "new_description": [element.description for element in new],
        "move_character": [move.character for move in moves],
        "move_location": [move.location for move in moves],
    }


def _added(action: Action) -> Done:
    note_came_by_mail(action.post)
    what = f"Your rewrite of {action.replaces}" if action.replaces else "Your action"
    sentence = (
        f"{what} is posted as {action}, about {action.focus}. You have 10 minutes to correct it:"
    )
    return Done(sentence, reverse("correct", args=[action.pk]), action.post_id)


def _remarked(post: Post) -> Done:
    note_came_by_mail(post)
    return Done("Your remark is posted.", post.get_absolute_url(), post.pk)


def _rolled(roll: Roll) -> Done:
    action = roll.action
    return Done(f"You rolled. {mail.result_of(action)}", action.get_absolute_url())


BY_MAIL = ByMail(Game.TOPIC, _find, mail.followed, mail.section, _steps, KEYWORDS)
