"""The database's share of one push, counted in this process, with sockets that are only a queue."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.measuring import Figure
from benchmarks.stories import add_campaign
from campaigns.live.cache import forget_all
from campaigns.live.rights import SignIn, Ticket
from campaigns.live.room import Room, Watcher
from matrix.live import GAMES
from matrix.models import Game


def queries_for_one_push(game: Game, tickets: list[Ticket]) -> int:
    """Each spectator holds one of the tickets, and is one version behind."""

    async def push() -> None:
        room, frames = Room(GAMES, game.pk), asyncio.Queue[dict[str, Any]]()
        room.watchers.update(Watcher(frames.put, one, game.version - 1) for one in tickets)
        room.stale.set()
        for _ in tickets:
            if "text" not in await asyncio.wait_for(frames.get(), 60):
                raise PermissionError("A spectator was turned out.")
        room.close()

    forget_all()
    with CaptureQueriesContext(connection) as queries:
        async_to_sync(push)()
    return len(queries)


def crowd_of(game: Game, size: int) -> list[Ticket]:
    """Half are signed out, and each of the rest has a sign-in of their own."""
    user, ends = game.campaign.memberships.all()[0].user, timezone.now() + timedelta(days=1)
    sessions = Session.objects.bulk_create(
        Session(session_key=uuid4().hex, expire_date=ends) for _ in range(size // 2)
    )
    sign_ins = [SignIn(one.session_key, user.pk, user.password) for one in sessions]
    return [Ticket(game.campaign_id, one) for one in [*sign_ins, *[None] * len(sign_ins)]]


def broadcast() -> Iterator[Figure]:
    add_campaign("broadcast", 100)
    game = Game.objects.get(campaign__slug="broadcast")
    few, many = (queries_for_one_push(game, crowd_of(game, size)) for size in (10, 5000))
    yield Figure(
        "Queries for one push to 5,000", str(many), f"{few} for 10", "the same", few == many
    )
