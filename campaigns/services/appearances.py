"""Keeps each entry's appearances in step with the games. Call these under the campaign's lock."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import connection
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Appearance, Backlog, User
from campaigns.registry import annals
from campaigns.services.locking import locked
from campaigns.world.glossary import glossary_of
from campaigns.world.kinds import Happening, Sought

ROWS_A_BATCH, BATCHES_IN_A_MOVE = 400, 8
# Every post runs this, and Django would take longer to write it than the matching takes.
_INSERT = (
    f"INSERT INTO {Appearance._meta.db_table} (entry_id, annal, row_id, at, struck) "
    "VALUES (%s, %s, %s, %s, FALSE) ON CONFLICT DO NOTHING"
)


def note(campaign_id: int, annal: str, happening: Happening) -> None:
    """For something that has only now taken place."""
    _insert(annal, [(pk, happening) for pk in glossary_of(campaign_id).concerned_by(happening)])


def renote(campaign_id: int, annal: str, row_ids: Iterable[int], *, at_once: bool = False) -> None:
    """For rows that have changed, or ceased to stand, or are now among other names.

    So that no move holds the lock for long, all but the newest are left to the clock.
    """
    ids = sorted(row_ids, reverse=True)
    batches = [ids[at : at + ROWS_A_BATCH] for at in range(0, len(ids), ROWS_A_BATCH)]
    now = len(batches) if at_once else BATCHES_IN_A_MOVE
    for batch in batches[:now]:
        _match_again(campaign_id, annal, batch)
    Backlog.objects.bulk_create(
        Backlog(campaign_id=campaign_id, annal=annal, row_ids=batch) for batch in batches[now:]
    )


def work_off_backlog() -> None:
    """One batch. The clock calls this on each tick, and it takes the lock itself."""
    waiting = Backlog.objects.filter(campaign__deleted=False).order_by("pk")
    if campaign_id := waiting.values_list("campaign", flat=True).first():
        with suppress(Http404), locked(campaign_id, None, keeps_edition=True, stirs=False):
            if batch := waiting.filter(campaign=campaign_id).first():
                _match_again(campaign_id, batch.annal, batch.row_ids)
                batch.delete()


def _match_again(campaign_id: int, annal: str, row_ids: list[int]) -> None:
    """A struck one stays whatever happens, since a scene's earlier version can come back."""
    glossary, standing = glossary_of(campaign_id), annals()[annal].happenings(row_ids)
    wanted = {(pk, one.row_id): one for one in standing for pk in glossary.concerned_by(one)}
    noted = Appearance.objects.filter(annal=annal, row_id__in=row_ids)
    stale = [
        pk
        for pk, entry_id, row_id in noted.values_list("pk", "entry", "row_id")
        if not wanted.pop((entry_id, row_id), None)
    ]
    Appearance.objects.filter(pk__in=stale, struck=False).delete()
    _insert(annal, [(pk, one) for (pk, _), one in wanted.items()])


def forget(annal: str, row_id: int) -> None:
    """For a row that is gone for good."""
    Appearance.objects.filter(annal=annal, row_id=row_id).delete()


def rematch(campaign_id: int, names: Collection[str] | None = None) -> None:
    """W4: looks through the past for names that have come or gone. With none, through all, now."""
    if names is None or names:
        for annal in annals().values():
            found = annal.find(campaign_id, Sought(names))
            renote(campaign_id, annal.name, found, at_once=names is None)


def strike_appearance(appearance: Appearance, *, actor: User, struck: bool = True) -> Appearance:
    with locked(appearance.entry.campaign_id, actor) as viewer:
        viewer.require_gm()
        appearance = get_object_or_404(Appearance, pk=appearance.pk)
        appearance.struck = struck
        appearance.save(update_fields=["struck"])
        if not struck:
            # It may have ceased to match while it was struck.
            _match_again(viewer.campaign.pk, appearance.annal, [appearance.row_id])
        return appearance


def _insert(annal: str, found: list[tuple[int, Happening]]) -> None:
    if found:
        stored = connection.ops.adapt_datetimefield_value
        with connection.cursor() as cursor:
            cursor.executemany(
                _INSERT, [(pk, annal, one.row_id, stored(one.at)) for pk, one in found]
            )
