"""What search finds of a campaign's stories."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns import prose
from campaigns.access import Viewer
from campaigns.models import name_of
from campaigns.search.shelves import Catalogue, Hit, Shelf
from matrix.access import visible_games
from matrix.models import Action, Post
from matrix.queries.games import games_in
from matrix.rules.play import Status

_FATES = {Status.DENIED: "Never happens", Status.REWRITTEN: "Rewritten", Status.VETOED: "Vetoed"}
_TALK = (Post.Kind.REMARK, Post.Kind.PROMPT, Post.Kind.RULING)
_TURNS = {
    Post.Kind.PROBLEM: "a new problem",
    Post.Kind.SOLUTION: "a solution",
    Post.Kind.CLOSING: "epilogue",
}


def action_posts(viewer: Viewer) -> QuerySet[Post]:
    """M18: vetoed text is for the host, the GMs and its author."""
    readable = Q(action__vetoed=False)
    if viewer.user:
        readable |= Q(author=viewer.user)
    if viewer.has_playing_role:
        readable |= Q(game__host=viewer.user)
    posts = _posts(viewer).filter(action__isnull=False).select_related("action__roll")
    return posts if viewer.has_gm_role else posts.filter(readable)


def searchable_posts(viewer: Viewer) -> QuerySet[Post]:
    """The actions that anyone who reads the campaign may find."""
    return action_posts(Viewer(viewer.campaign))


def hit_of_action(post: Post) -> Hit:
    action = post.action
    byline = f"{prose.isolated(name_of(post.author))}, about {prose.isolated(action.focus)}"
    title = f"{prose.isolated(post.game.title)} {action}"
    return Hit(title, post.get_absolute_url(), byline, post.text, _FATES.get(action.status, ""))


def stories(viewer: Viewer) -> Iterator[Hit]:
    for game in games_in(viewer):
        status = "Draft" if game.is_draft else ""
        yield Hit(game.title, game.get_absolute_url(), "game", game.problem, status)


def _posts(viewer: Viewer) -> QuerySet[Post]:
    posts = Post.objects.filter(game__campaign=viewer.campaign)
    return posts.select_related("author", "game").order_by("-pk")


def _talk(viewer: Viewer) -> QuerySet[Post]:
    return _posts(viewer).filter(kind__in=_TALK, removed=False)


def _hit_of_talk(post: Post) -> Hit:
    return Hit(post.game.title, post.get_absolute_url(), name_of(post.author), post.text)


def _elements(viewer: Viewer) -> Iterator[Hit]:
    """Each world as it stands, so without whatever a denied or vetoed action brought in."""
    for game in visible_games(viewer).order_by("-pk"):
        thread, title = game.get_absolute_url(), prose.isolated(game.title)
        scenario = reverse("scenario", args=[game.pk])
        for element in game.world.elements:
            url, byline = thread if element.new else scenario, f"{element.kind} in {title}"
            yield Hit(element.name, url, byline, element.description, read=str)


def _scenarios(viewer: Viewer) -> Iterator[Hit]:
    for game in visible_games(viewer).order_by("-pk"):
        url = game.get_absolute_url() if game.is_draft else reverse("scenario", args=[game.pk])
        status = "Draft" if game.is_draft else ""
        yield Hit(game.title, url, "backstory", game.backstory, status, prose.plain_document)
        if game.is_draft:
            yield Hit(game.title, url, "cast", game.cast, status, str)
            yield Hit(game.title, url, "locations", game.locations, status, str)
    for post in _posts(viewer).filter(kind__in=_TURNS).select_related("problem"):
        text = post.problem.text if post.problem and post.kind == Post.Kind.PROBLEM else post.text
        yield Hit(post.game.title, post.get_absolute_url(), _TURNS[Post.Kind(post.kind)], text)


def _vetoes(viewer: Viewer) -> Iterator[Hit]:
    vetoed = Action.objects.filter(game__campaign=viewer.campaign, vetoed=True)
    for action in vetoed.select_related("game", "post", "vetoed_by").order_by("-pk"):
        title, byline = f"{prose.isolated(action.game.title)} {action}", name_of(action.vetoed_by)
        yield Hit(title, action.get_absolute_url(), byline, action.veto_reason, read=str)


SHELVES = (
    Shelf("actions", "Actions", action_posts, hit_of_action, about=("action__focus",)),
    Shelf("remarks", "Remarks", _talk, _hit_of_talk, is_aside=True),
)
CATALOGUES = (
    Catalogue("elements", "Cast, locations and things", _elements, by_title=True),
    Catalogue("scenarios", "Backstories, problems and epilogues", _scenarios),
    Catalogue("vetoes", "Reasons for vetoes", _vetoes),
)
