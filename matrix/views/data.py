"""Read-only JSON, for bots and stream overlays."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.models import name_of
from campaigns.text import whole_number
from matrix import access
from matrix.models import Action
from matrix.queries import story
from matrix.queries.book import CREDIT

ACTIONS_A_PAGE = 500


@require_safe
def game_json(request: HttpRequest, pk: int) -> JsonResponse:
    reader = access.game_for(request.user, pk)
    game = reader.game
    before = min(
        whole_number(request.GET.get("before")) or game.action_count + 1, game.action_count + 1
    )
    first = max(1, before - ACTIONS_A_PAGE)
    actions = story.actions(game).filter(number__gte=first, number__lt=before).order_by("number")
    data = {
        "id": game.pk,
        "version": game.version,
        "title": game.title,
        "credit": CREDIT,
        "rules": reverse("matrix_rules"),
        "status": game.status,
        "host": name_of(game.host),
        "elements": [asdict(element) for element in game.world.elements],
        "actions": [_action(reader, action) for action in actions],
        "earlier": f"{request.path}?before={first}" if first > 1 else None,
        "story": story.story_ids(game),
    }
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


def _action(reader: access.Reader, action: Action) -> dict[str, Any]:
    readable = reader.may_read(action)
    return {
        "id": action.pk,
        "number": action.number,
        "author": name_of(action.post.author),
        "text": action.post.text if readable else None,
        "focus": action.focus if readable else None,
        "status": action.status,
        "dice": action.dice,
        "rewrites": action.replaces_id,
        "posted_at": action.post.created_at,
    }
