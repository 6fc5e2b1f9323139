"""A campaign's stories, as the archive has them."""

from campaigns.archive import Archive, Row
from matrix.models import Action, Offer, Player, Post, Problem, Roll
from matrix.queries.book import CREDIT, rules_as_markdown
from matrix.queries.search import hit_of_action as hit_of
from matrix.queries.search import searchable_posts

# All but the first have moved since 0.1.0, and can still be imported from here.
__all__ = ["add_to_archive", "hit_of", "searchable_posts"]


def add_to_archive(archive: Archive) -> None:
    """Requests for a veto are left out, since a note can give away who wrote it."""
    games = archive.campaign.games.all()
    archive.note("credit", CREDIT)
    archive.note("matrix_rules", rules_as_markdown())
    archive.include(
        "games",
        games,
        "title host status backstory problem cast locations element_cap enforce_length quiet_days "
        "epilogue opening_elements elements stands_apart picture map pins",
    )
    archive.include(
        "offers", Offer.objects.filter(game__in=games), "game offered_by elements ending"
    )
    archive.include(
        "problems", Problem.objects.filter(game__in=games), "game text is_opening solved"
    )
    archive.include(
        "posts",
        Post.objects.filter(game__in=games),
        "game position kind author text addressee problem removed by_host by_mail created_at",
        _blank_if_removed,
    )
    archive.include(
        "actions",
        Action.objects.filter(game__in=games),
        "game post number scene replaces current focus focus_kind introduces moves earlier_texts "
        "vetoed vetoed_by veto_reason denied_gist",
    )
    archive.include("players", Player.objects.filter(game__in=games), "game user")
    rolls = Roll.objects.filter(action__game__in=games)
    archive.include("rolls", rolls, "action roller first second created_at")


def _blank_if_removed(post: Row) -> None:
    if post["removed"]:
        post["text"] = ""
