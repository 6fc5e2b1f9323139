"""The hall's three live pages. Each follows a tournament's version and its crowd's, as one sum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F

from campaigns.live.cache import edition_of, remember, size_of_context
from campaigns.live.parts import InParts, render_in_parts, render_parts
from campaigns.live.topics import Mark, TopicKind, Update
from campaigns.snapshot import snapshot
from joust import access
from joust.models import Tournament
from joust.queries import hall

Context = dict[str, Any]


def version_of(tournament: Tournament) -> int:
    return tournament.version + tournament.crowd_version


def _key(tournament: Tournament) -> object:
    return "hall", tournament.pk, tournament.version, edition_of(tournament.campaign)


def moment_of(tournament: Tournament) -> Context:
    return remember(_key(tournament), lambda: hall.moment_of(tournament), size_of_context)


def _versions(ids: list[int]) -> dict[int, int]:
    rows = Tournament.objects.filter(pk__in=ids)
    return dict(rows.values_list("pk", F("version") + F("crowd_version")))


@dataclass(frozen=True, eq=False)
class HallPage:
    """Its template leaves the crowd's parts empty, so that a bet renders only those."""

    name: str
    template: str
    more: Callable[[Context], Context]
    # The token that lets anyone follow each of these tournaments.
    tokens: Callable[[list[int]], dict[int, str]]

    @cached_property
    def kind(self) -> TopicKind:
        return TopicKind(
            self.name,
            lambda visitor, pk: access.tournament_for(visitor, pk)[0].campaign,
            _versions,
            self._changes,
            self.tokens,
            marks=lambda pk, viewers: [Mark("")] * len(viewers),
            follows=(Tournament.TOPIC,),
            gathers=(Tournament.CROWD,),
        )

    def context(self, tournament: Tournament) -> Context:
        """Call it in the `snapshot` that found the tournament."""
        return {
            "tournament": tournament,
            "shared": self._rendered(tournament),
            "socket": f"/ws/{self.name}/{tournament.pk}/",
            "version": version_of(tournament),
        }

    def _rendered(self, tournament: Tournament) -> InParts:
        key, moment = _key(tournament), moment_of(tournament)
        page = remember(
            (key, self.name),
            lambda: render_in_parts(self.template, moment | self.more(moment)),
            InParts.size,
        )
        # Not kept, since the next bet would outdate it.
        crowd = render_parts("joust/hall/crowd.html", hall.crowd_of(moment))
        parts = {name: crowd.get(name, html) for name, html in page.parts.items()}
        return InParts(page.outline, parts)

    @snapshot()
    def _changes(self, pk: int, since: int) -> Update:
        tournament = access.tournament_by_id.get_or_404(pk)
        if since > (version := version_of(tournament)):
            return Update(version, None)
        parts = self._rendered(tournament).parts
        return Update(version, "".join(parts.values()), parts)


def _codes(ids: list[int]) -> dict[int, str]:
    return dict(access.open_stands().filter(tournament__in=ids).values_list("tournament", "code"))


SCREEN = HallPage("screens", "joust/hall/screen_body.html", hall.screen_of, access.watch_tokens)
OVERLAYS = HallPage("overlays", "joust/hall/overlays.html", hall.overlays_of, access.watch_tokens)
PHONES = HallPage("stands", "joust/hall/seat_body.html", lambda moment: {}, _codes)
