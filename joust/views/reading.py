import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer, campaign_for
from campaigns.paths import path_to
from campaigns.snapshot import snapshot
from campaigns.views.paging import page_by_name, page_of
from joust import access
from joust.live import JOUST_PAGE, TOURNAMENT_PAGE
from joust.models import HouseScoring, Knight, Tournament
from joust.queries import knights, purses
from joust.queries.bracket import is_a_tree, sections_of
from joust.queries.jousts import friendlies_in
from joust.queries.tournaments import shared_draw, tournaments_in
from joust.rules import odds
from joust.rules.hands import Rank
from joust.rules.passes import OURS, Scoring
from joust.views.screens import show_screen

CHALLENGERS_SHOWN = 8
ROUNDS_A_PAGE = 4


@require_safe
def jousts(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "jousts",
        "tournaments": page_of(request, tournaments_in(viewer), 12),
        "field": _field(viewer, knights.foremost(viewer, CHALLENGERS_SHOWN)),
        "knight_count": viewer.campaign.knights.count(),
        "house": HouseScoring.of(viewer.campaign),
        "friendlies": friendlies_in(viewer)[:10],
        "leaderboard": purses.leaderboard(viewer)[:8]
        if purses.takes_wagers(viewer.campaign)
        else [],
    }
    return render(request, "joust/jousts.html", context)


@require_safe
def knight_list(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    page = page_by_name(request, knights.knights_in(viewer), 150)
    page.object_list = _field(viewer, page.object_list)
    return render(request, "joust/knights.html", {"viewer": viewer, "tab": "jousts", "field": page})


@require_safe
def knight(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.knight_for(request.user, pk)
    record = knights.record_of(found)
    context = {
        **record,
        "viewer": viewer,
        "tab": "jousts",
        "knight": found,
        "jousts": page_of(request, record["jousts"], 30),
        "is_own": access.keeps(viewer, found),
    }
    return render(request, "joust/knight.html", context)


@require_safe
@snapshot()
def joust(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.joust_for(request.user, pk)
    return JOUST_PAGE.show(request, "joust/joust.html", found, viewer, tab="jousts")


@require_safe
@snapshot()
def tournament(request: HttpRequest, pk: int, screen: bool = False) -> HttpResponse:
    viewer, found = access.tournament_for(request.user, pk)
    if screen:
        return show_screen(request, found)
    more = _preview(found, path_to("result_picture", pk)) | {"tab": "jousts"}
    return TOURNAMENT_PAGE.show(request, "joust/tournament.html", found, viewer, **more)


def _preview(tournament: Tournament, picture: str) -> dict[str, Any]:
    summary = f"{tournament.get_format_display()} · {tournament.get_status_display().lower()}"
    is_over = tournament.status == Tournament.Status.FINISHED
    return {"shown_campaign": tournament.campaign, "summary": summary, "picture": picture * is_over}


@require_safe
@snapshot()
def watch(request: HttpRequest, token: str, screen: bool = False) -> HttpResponse:
    found = access.tournament_by_token(token)
    if screen:
        return show_screen(request, found, token)
    look, more = {"watch_token": token}, _preview(found, path_to("watch_picture", token))
    return TOURNAMENT_PAGE.show(request, "joust/tournament.html", found, None, look, **more)


@require_safe
@snapshot()
def rounds(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.tournament_for(request.user, pk)
    return _rounds(request, found, viewer=viewer, tab="jousts")


@require_safe
@snapshot()
def watch_rounds(request: HttpRequest, token: str) -> HttpResponse:
    return _rounds(request, access.tournament_by_token(token), watch_token=token)


def _rounds(request: HttpRequest, tournament: Tournament, **more: object) -> HttpResponse:
    """Only rounds for points, once it has started, are ever left out of its own page."""
    if tournament.is_knockout or tournament.takes_entries:
        return redirect("../")
    draw = shared_draw(tournament)
    page = page_of(
        request, sorted({one.round for one in draw.matches if one.is_for_points}), ROUNDS_A_PAGE
    )
    sections = [one for one in sections_of(draw, set(page)) if not is_a_tree(draw, one[0])]
    context = {
        "tournament": tournament,
        "page": page,
        "sections": sections,
        "groups": list(draw.group_tables),
    }
    return render(request, "joust/rounds.html", context | more)


@require_safe
def purse_list(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "jousts",
        "takes_wagers": purses.takes_wagers(viewer.campaign),
        "leaderboard": page_of(request, purses.leaderboard(viewer), 30, "purses", "leaderboard"),
        "page": page_of(request, purses.ledger(viewer), 50),
    }
    return render(request, "joust/purses.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """`Scored.rules_path` asks for a scoring."""
    scoring = OURS
    if re.fullmatch("[1-9][0-9][0-9][01]", asked := request.GET.get("scoring", "")):
        lance, unhorse, helmet, ends = map(int, asked)
        scoring = Scoring(lance, unhorse, helmet, bool(ends))
    rows = [
        (Rank(first).label, Rank(second).label, [100 * count / sum(tally) for count in tally])
        for first, second in odds.pairings()
        if first != second and (tally := odds.tally(first, second, scoring))
    ]
    context = {"odds": rows, "scoring": scoring, "is_house": scoring != OURS}
    return render(request, "joust/rules.html", context)


def _field(viewer: Viewer, shown: Iterable[Knight]) -> list[tuple[Knight, bool]]:
    """Each knight, and whether this viewer can challenge them."""
    return [(one, viewer.can_play and not access.keeps(viewer, one)) for one in shown]
