"""A game's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import campaign_for
from campaigns.live.cache import digest, remember
from campaigns.live.frames import update_frame
from campaigns.live.reusing import finish, render_for_anyone
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.refusal import Refusal
from campaigns.snapshot import snapshot
from campaigns.text import whole_number
from campaigns.views.paging import page_of
from matrix import access, live
from matrix.forms.composer import ActionForm, RemarkForm
from matrix.forms.world import LocationPinForm
from matrix.queries import games, story, thread
from matrix.queries.board import board_of
from matrix.rules.reading import Reading, parse_stretches, write_stretches
from matrix.services.bookmarks import mark_shown

SCENES_A_PAGE = 200


@require_safe
def game_list(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    page = page_of(request, games.games_in(viewer), 30)
    return render(request, "matrix/games.html", {"viewer": viewer, "tab": "games", "games": page})


@require_safe
@snapshot()
def game(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.game_for(request.user, pk)
    if reader.game.is_draft:
        return _draft(request, reader)
    return _thread(request, reader)


@require_safe
@snapshot()
def story_so_far(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.started_game_for(request.user, pk)
    first = whole_number(request.GET.get("from")) or 1
    last = first + SCENES_A_PAGE - 1
    return _page(
        request,
        reader,
        "story",
        scenes=story.scenes(reader.game, first, last),
        first=first,
        next_scene=last + 1 if last < reader.game.scene_count else None,
    )


@require_safe
@snapshot()
def scenario(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.started_game_for(request.user, pk), "scenario")


@require_safe
@snapshot()
def game_map(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.game_for(request.user, pk)
    game = reader.game
    form = LocationPinForm(game) if reader.has_host_powers and game.map_id else None
    if not game.is_draft:
        return _page(request, reader, "map", form=form)
    context = {"viewer": reader.viewer, "tab": "games", "game": game, "form": form}
    return render(request, "matrix/draft_map.html", context | {"board": board_of(game)})


@require_safe
@snapshot()
def never_happens(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.started_game_for(request.user, pk)
    page = page_of(request, story.never_happens(reader.game), 50)
    return _page(request, reader, "never", page=page)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "matrix/rules.html", {"rules": games.original_rules()})


@require_safe
def permalink(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(access.post_for(request.user, pk)[1])


@require_safe
@snapshot()
def changes(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.started_game_for(request.user, pk)
    since = whole_number(request.GET.get("since")) or 0
    frame = update_frame(since, live.changes_for(reader, since), reader.standing, _mark(reader))
    return HttpResponse(finish(frame, request))


@require_POST
@signed_in
def read(request: SignedInRequest, pk: int) -> HttpResponse:
    reader = access.started_game_for(request.user, pk)
    shown = parse_stretches(request.POST.get("shown", ""))
    all_up_to = (1, whole_number(request.POST.get("position")) or 0)
    mark_shown(reader.game, actor=request.user, shown=[all_up_to, *shown])
    if "back" in request.POST:
        return redirect(reader.game)
    return HttpResponse(status=204, headers={"Posts-Read": str(thread.reading_of(reader) or "")})


def _thread(request: HttpRequest, reader: access.Reader) -> HttpResponse:
    game, reading = reader.game, thread.reading_of(reader)
    window, opens_at = _window(request, reader, reading)
    known = reading or Reading()
    unread_from = {first for first, _ in known.unread(1, game.post_count)} if reading else ()
    items = live.thread_items(reader, live.posts_in(window), opens_at, unread_from)
    return _page(
        request,
        reader,
        "thread",
        window=window,
        items=finish(items, request),
        reading=known,
        unread_here=write_stretches(known.unread(window.first, window.last)),
        unread=game.post_count - known.count,
        composer=finish(_composer(reader, window.seen), request) if reader.viewer.can_play else "",
    )


def _composer(reader: access.Reader, seen: int) -> str:
    game, is_first_time = reader.game, games.is_first_time_poster(reader)

    def draw() -> str:
        forms = {"action_form": ActionForm(None), "remark_form": RemarkForm(None)}
        context = {"game": game, "is_first_time": is_first_time, **forms}
        return render_for_anyone("matrix/composer/composer.html", context)

    blank = remember(digest("composer", game.pk, game.is_open, game.elements, is_first_time), draw)
    return blank.replace('name="seen"', f'name="seen" value="{seen}"', 1)


def _mark(reader: access.Reader) -> str:
    return live.marks_of(reader.game, [reader.viewer])[0].text if reader.viewer.user else ""


def _draft(request: HttpRequest, reader: access.Reader) -> HttpResponse:
    """Its cast and locations are shown as they will be read, or as typed if they cannot be yet."""
    game, rules = reader.game, games.original_rules()
    context = {"viewer": reader.viewer, "tab": "games", "game": game, "rules": rules}
    try:
        context["world"] = game.scenario.opening_world()
    except Refusal as refusal:
        context["unready"] = str(refusal)
    return render(request, "matrix/draft.html", context)


def _page(request: HttpRequest, reader: access.Reader, view: str, **context: Any) -> HttpResponse:
    context |= games.desk(reader) | {
        "game": reader.game,
        "shared": live.panel_of(reader.game),
        "mark": _mark(reader),
        "tab": "games",
        "view": view,
        "rules": games.original_rules(),
    }
    return render(request, f"matrix/{view}.html", context)


def _window(
    request: HttpRequest, reader: access.Reader, reading: Reading | None
) -> tuple[thread.Window, int | None]:
    """The posts to show, and the one to scroll to."""
    game = reader.game
    at, before, after = (whole_number(request.GET.get(name)) for name in ("at", "before", "after"))
    if before:
        return thread.Window.starting_at(game, before - thread.POSTS_A_PAGE), None
    if after:
        return thread.Window.starting_at(game, after + 1), min(after + 1, game.post_count)
    if request.GET.get("at") == "end":
        at = game.post_count
    if not at and reading and reading.count:
        at = reading.position + 1
    if at:
        position = min(at, game.post_count)
        return thread.Window.starting_at(game, position - thread.LEAD_IN), position
    return thread.Window.starting_at(game, game.post_count), None
