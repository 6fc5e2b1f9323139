"""Read-only data, for bots, overlays and spreadsheets. It holds no card that is not turned."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.access import campaign_for
from campaigns.api.reading import as_json
from campaigns.costly import downloading
from campaigns.views.downloads import download, spreadsheet
from joust import access
from joust.queries.standings import standings_rows
from joust.views.finders import tournament_at
from joust.views.reads.jousts import joust_data
from joust.views.reads.knights import knight_summary
from joust.views.reads.tournaments import tournament_data


@require_safe
def knights_json(request: HttpRequest, slug: str) -> JsonResponse:
    knights = campaign_for(request.user, slug).campaign.knights.order_by("pk")
    return as_json({"knights": [knight_summary(one) for one in knights]})


@require_safe
def joust_json(request: HttpRequest, pk: int) -> JsonResponse:
    return as_json(joust_data(access.joust_for(request.user, pk)[1]))


@require_safe
def tournament_json(request: HttpRequest, pk: int) -> JsonResponse:
    return as_json(tournament_data(access.tournament_for(request.user, pk)[1]))


@downloading
@require_safe
def standings_csv(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    tournament = tournament_at(request, pk, token)
    return download(spreadsheet(standings_rows(tournament)), f"{tournament} standings", "csv")


@require_safe
def watch_json(request: HttpRequest, token: str) -> JsonResponse:
    return as_json(tournament_data(access.tournament_by_token(token)))
