"""Lists of games, and what stands beside a thread."""

from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.live.cache import shared_rows
from campaigns.models import User, unshown
from campaigns.queries import live_campaign_ids, players
from matrix.access import Reader, visible_games
from matrix.models import Action, Bookmark, Game, OriginalRules, Player, Post, Problem
from matrix.queries.board import board_of
from matrix.queries.story import never_happens
from matrix.rules import play

DENIALS_BESIDE_THREAD = 5


def games_in(viewer: Viewer) -> QuerySet[Game]:
    """Open games first, then drafts, then closed ones."""
    order = Case(
        When(status=Game.Status.OPEN, then=0), When(status=Game.Status.DRAFT, then=1), default=2
    )
    return _listed(visible_games(viewer), viewer.user).order_by(order, "-last_post_at")


def games_played_by(user: User) -> QuerySet[Game]:
    games = Game.objects.filter(
        status=Game.Status.OPEN,
        players__user=user,
        campaign__in=live_campaign_ids(user),
    )
    return _listed(games, user).order_by("-last_post_at")


def shows_picture(viewer: Viewer, pk: int) -> bool:
    return visible_games(viewer).filter(Q(picture=pk) | Q(map=pk)).exists()


@Compiled
def _original_rules() -> QuerySet[Any, tuple[str]]:
    return OriginalRules.objects.values_list("text")


def original_rules() -> str:
    return "".join(text for (text,) in _original_rules())


@Compiled
def _problems_in(game_id: int) -> QuerySet[Problem]:
    return Problem.objects.filter(game=game_id).order_by("solved", "pk")


@Compiled
def _latest_denials(game_id: int) -> QuerySet[Action]:
    return never_happens(Game(pk=game_id)).defer(*unshown("post__author"))[
        : DENIALS_BESIDE_THREAD + 1
    ]


@Compiled
def _players_in(game_id: int) -> QuerySet[Player]:
    players = Player.objects.filter(game=game_id).select_related("user")
    return players.defer(*unshown("user")).order_by("pk")


def panel(game: Game) -> dict[str, Any]:
    """What every viewer sees beside the thread."""
    world, denials = game.world, shared_rows(_latest_denials, game.pk)
    return {
        "game": game,
        "world": world,
        "cap_slots": [slot < len(world.new_elements) for slot in range(game.element_cap or 0)],
        "problems": shared_rows(_problems_in, game.pk),
        "denials": denials[:DENIALS_BESIDE_THREAD],
        "more_denials": len(denials) > DENIALS_BESIDE_THREAD,
        "players": shared_rows(_players_in, game.pk),
        "board": board_of(game),
    }


def desk(reader: Reader) -> dict[str, Any]:
    """What only this reader sees."""
    game, user = reader.game, reader.viewer.user
    own: dict[str, Any] = {"reader": reader, "viewer": reader.viewer}
    if user is None or not reader.viewer.can_play:
        return own
    own["bar_to_adding"] = play.bar_to_adding(game.table, user.pk)
    if reader.has_host_powers:
        if game.is_closed:
            own["offer"] = getattr(game, "offer", None)
        own["waiting"] = waiting_player(game)
        own["problems"] = _problems_in(game.pk)
        for problem in own["problems"]:
            problem.game = game
        requests = game.veto_requests.filter(answered=False).select_related("action__post")
        own["veto_requests"] = list(requests.order_by("pk"))
        for request in own["veto_requests"]:
            request.action.game = game
    return own


def waiting_player(game: Game) -> User | None:
    latest = game.latest_addition
    return latest.post.author if latest and game.is_open and game.table.waiting_id else None


def owing_players(game: Game) -> QuerySet[User]:
    """Those who have joined in or been prompted, and may add. Before the first action, everyone."""
    owing = players(game.campaign)
    if game.action_count:
        prompted = game.posts.filter(kind=Post.Kind.PROMPT).values("addressee")
        owing = owing.filter(Q(pk__in=game.players.values("user")) | Q(pk__in=prompted))
    left = game.bookmarks.filter(stepped_out=True).values("user")
    return owing.exclude(pk__in=left).exclude(pk=game.table.waiting_id or 0)


@Compiled
def _first_action(game_id: int, user_id: int) -> QuerySet[Any, tuple[int]]:
    own = Post.objects.filter(game=game_id, author=user_id, kind=Post.Kind.ACTION)
    return own.values_list("pk")[:1]


def is_first_time_poster(reader: Reader) -> bool:
    user = reader.viewer.user
    return bool(user and reader.viewer.can_play and not _first_action(reader.game.pk, user.pk))


def _listed(games: QuerySet[Game], user: User | None) -> QuerySet[Game]:
    marks = Bookmark.objects.filter(game=OuterRef("pk"), user=user)
    read = marks.values(count=F("position") + F("beyond_count"))
    return (
        games.select_related("host", "campaign", "picture")
        .defer("backstory", "cast", "locations", "elements", "opening_elements", "epilogue")
        .defer("former_names", "pins")
        .annotate(unread=F("post_count") - Subquery(read))
    )
