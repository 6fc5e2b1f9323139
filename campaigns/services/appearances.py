"""Keeps each entry's appearances in step with the games. Call these under the campaign's lock."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Appearance, User
from campaigns.registry import annals
from campaigns.services.locking import locked
from campaigns.world.glossary import glossary_of
from campaigns.world.kinds import Happening, Sought

_ROWS_A_BATCH = 500
# Every post runs this, and Django would take longer to write it than the matching takes.
_INSERT = (
    f"INSERT INTO {Appearance._meta.db_table} (entry_id, annal, row_id, at, struck) "
    "VALUES (%s, %s, %s, %s, FALSE) ON CONFLICT DO NOTHING"
)


def note(campaign_id: int, annal: str, happening: Happening) -> None:
    """For something that has only now taken place."""
    _insert(annal, [(pk, happening) for pk in glossary_of(campaign_id).concerned_by(happening)])


def renote(campaign_id: int, annal: str, happenings: Iterable[Happening]) -> None:
    """For what may have been noted before, with other words or among other names."""
    glossary, rest = glossary_of(campaign_id), iter(happenings)
    while batch := list(islice(rest, _ROWS_A_BATCH)):
        wanted = {(pk, one.row_id): one for one in batch for pk in glossary.concerned_by(one)}
        noted = Appearance.objects.filter(annal=annal, row_id__in=[one.row_id for one in batch])
        stale = [
            pk
            for pk, entry_id, row_id in noted.values_list("pk", "entry", "row_id")
            if not wanted.pop((entry_id, row_id), None)
        ]
        Appearance.objects.filter(pk__in=stale, struck=False).delete()
        _insert(annal, [(pk, one) for (pk, _), one in wanted.items()])


def erase(annal: str, row_ids: Collection[int] | QuerySet[Any]) -> None:
    """A struck one stays, since a scene's earlier version can come back."""
    Appearance.objects.filter(annal=annal, row_id__in=row_ids, struck=False).delete()


def forget(annal: str, row_id: int) -> None:
    """For a row that is gone for good."""
    Appearance.objects.filter(annal=annal, row_id=row_id).delete()


def rematch(campaign_id: int, names: Collection[str] | None = None) -> None:
    """W4: looks through the past for names that have come or gone. With none, for every name."""
    if names is None or names:
        for annal in annals().values():
            renote(campaign_id, annal.name, annal.happenings(campaign_id, Sought(names)))


def strike_appearance(appearance: Appearance, *, actor: User, struck: bool = True) -> Appearance:
    with locked(appearance.entry.campaign_id, actor) as viewer:
        viewer.require_gm()
        appearance = get_object_or_404(Appearance, pk=appearance.pk)
        appearance.struck = struck
        appearance.save(update_fields=["struck"])
        if not struck:
            # It may have ceased to match while it was struck.
            annal, campaign_id = annals()[appearance.annal], viewer.campaign.pk
            if not annal.tell(viewer.campaign, [appearance.row_id]):
                erase(annal.name, [appearance.row_id])
            rematch(campaign_id, appearance.entry.names)
        return appearance


def _insert(annal: str, found: list[tuple[int, Happening]]) -> None:
    if found:
        stored = connection.ops.adapt_datetimefield_value
        with connection.cursor() as cursor:
            cursor.executemany(
                _INSERT, [(pk, annal, one.row_id, stored(one.at)) for pk, one in found]
            )
