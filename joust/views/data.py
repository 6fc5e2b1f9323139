"""Read-only data, for bots, overlays and spreadsheets. It holds no card that is not turned."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.access import campaign_for
from campaigns.views.downloads import download, spreadsheet
from joust import access
from joust.models import Joust, Tournament
from joust.models.jousts import STANDING
from joust.queries.draws import entrants_of
from joust.queries.standings import standings_rows
from joust.rules.passes import score_pass

_READABLE = {"ensure_ascii": False}


@require_safe
def knights_json(request: HttpRequest, slug: str) -> JsonResponse:
    knights = campaign_for(request.user, slug).campaign.knights.order_by("pk")
    return JsonResponse(
        {"knights": list(knights.values("id", "name", "rank", "arms"))}, json_dumps_params=_READABLE
    )


@require_safe
def joust_json(request: HttpRequest, pk: int) -> JsonResponse:
    _, joust = access.joust_for(request.user, pk)
    passes = [one | {"points": score_pass(*one["cards"]).points} for one in joust.passes]
    more = {"version": joust.version, "way": joust.way, "tournament": joust.tournament_id}
    return JsonResponse(_joust(joust) | more | {"passes": passes}, json_dumps_params=_READABLE)


@require_safe
def tournament_json(request: HttpRequest, pk: int) -> JsonResponse:
    return _tournament(access.tournament_for(request.user, pk)[1])


@require_safe
def standings_csv(request: HttpRequest, pk: int) -> HttpResponse:
    return _standings(access.tournament_for(request.user, pk)[1])


@require_safe
def watch_csv(request: HttpRequest, token: str) -> HttpResponse:
    return _standings(access.tournament_by_token(token))


@require_safe
def watch_json(request: HttpRequest, token: str) -> JsonResponse:
    return _tournament(access.tournament_by_token(token))


def _standings(tournament: Tournament) -> HttpResponse:
    return download(spreadsheet(standings_rows(tournament)), f"{tournament} standings", "csv")


def _tournament(tournament: Tournament) -> JsonResponse:
    data = {
        "id": tournament.pk,
        "version": tournament.version,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "champion": tournament.champion_id,
        "knights": [
            {"id": one.knight_id, "name": one.knight.name, "seed": one.seed}
            | {"withdrawn": one.withdrawn, "place": one.place}
            for one in entrants_of(tournament)
        ],
        "jousts": [
            _joust(one) for one in tournament.jousts.filter(STANDING).defer("deal").order_by("pk")
        ],
    }
    return JsonResponse(data, json_dumps_params=_READABLE)


def _joust(joust: Joust) -> dict[str, Any]:
    return {
        "id": joust.pk,
        "round": joust.label,
        "knights": joust.knight_ids,
        "status": joust.status,
        "points": [joust.first_points, joust.second_points],
        "winner": joust.winner_id,
        "yielded": joust.yielded,
        "declined": joust.declining_side is not None,
    }
