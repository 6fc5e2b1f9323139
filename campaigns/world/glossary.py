"""A campaign's names, kept in each process until its world changes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaigns import prose
from campaigns.compiled import Compiled
from campaigns.live.cache import remember
from campaigns.models import Campaign, Character
from campaigns.models.characters import entry_path
from campaigns.prose.naming import Names
from campaigns.world.kinds import Happening

_BYTES_A_NAME = 600
COLUMNS = ("pk", "kind", "name", "aliases", "hidden")


class Glossary:
    """W2: what is hidden takes no match from what is known, so it is matched apart."""

    def __init__(self, rows: Iterable[tuple[int, str, str, str, bool]]) -> None:
        """Each row has the `COLUMNS` of an entry."""
        named: list[tuple[int, str]] = []
        self.hidden_ids: set[int] = set()
        self._kinds: dict[int, str] = {}
        for pk, kind, name, aliases, hidden in rows:
            named += [(pk, one) for one in (name, *aliases.splitlines())]
            self._kinds[pk] = kind
            if hidden:
                self.hidden_ids.add(pk)
        self.known = Names(one for one in named if one[0] not in self.hidden_ids)
        self.with_hidden = Names(named) if self.hidden_ids else self.known

    def concerned_by(self, happening: Happening) -> set[int]:
        ids = {pk for pk in happening.entry_ids if pk}
        for text in {happening.folded, *map(prose.fold, happening.names)} if self._kinds else ():
            ids |= self.known.named_in(text)
            if self.hidden_ids:
                ids |= self.with_hidden.named_in(text) & self.hidden_ids
        return ids

    def path_of(self, pk: int) -> str:
        return entry_path(pk, self._kinds[pk])

    def size(self) -> int:
        return (len(self.known) + len(self.with_hidden) + 1) * _BYTES_A_NAME


@Compiled
def _edition(campaign_id: int) -> QuerySet[Any, tuple[int]]:
    return Campaign.with_deleted.filter(pk=campaign_id).values_list("world_edition")


def glossary_of(campaign_id: int) -> Glossary:
    """It reads the edition afresh, since the move that is asking may have changed the world."""
    rows = Character.with_hidden.filter
    return remember(
        ("glossary", campaign_id, _edition.first(campaign_id)),
        lambda: Glossary(rows(campaign=campaign_id).order_by("pk").values_list(*COLUMNS)),
        Glossary.size,
    )
