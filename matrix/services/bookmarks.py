"""How far each has read. It is nobody else's business, so it bumps no version."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from campaigns.compiled import Compiled
from campaigns.models import User
from matrix.models import Bookmark, Game
from matrix.rules.reading import Stretch


def mark_shown(game: Game, *, actor: User, shown: Iterable[Stretch]) -> None:
    real = [(first, min(last, game.post_count)) for first, last in shown]
    # It takes no campaign's lock, so the game or the account may have gone meanwhile.
    with suppress(IntegrityError, Bookmark.DoesNotExist), moving_bookmark(game, actor) as mark:
        mark.reading = mark.reading.plus(real)


@Compiled
def _locked_bookmark(game_id: int, user_id: int) -> QuerySet[Bookmark]:
    return Bookmark.objects.select_for_update().filter(game=game_id, user=user_id)


@contextmanager
def moving_bookmark(game: Game, user: User) -> Iterator[Bookmark]:
    """Its row is locked, since two tabs may report at once."""
    with transaction.atomic():
        if (mark := _locked_bookmark.first(game.pk, user.pk)) is None:
            fresh = Bookmark(game=game, user=user, position=0)
            Bookmark.objects.bulk_create([fresh], ignore_conflicts=True)
            mark = game.bookmarks.select_for_update().get(user=user)
        yield mark
        mark.save()
