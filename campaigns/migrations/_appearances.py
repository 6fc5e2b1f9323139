"""For each game's migration that finds what its stored rows concern."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from campaigns.world.glossary import COLUMNS, Glossary
from campaigns.world.kinds import Happening


def note_the_past(
    apps: Any, schema_editor: Any, happenings_in: Callable[[int], Iterable[tuple[str, Happening]]]
) -> None:
    """`happenings_in` takes a campaign's id, and yields each happening after its annal's name."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("campaigns", "Character")._base_manager.using(alias).order_by()
    model = apps.get_model("campaigns", "Appearance")
    for campaign_id in list(entries.values_list("campaign", flat=True).distinct()):
        glossary = Glossary(entries.filter(campaign=campaign_id).values_list(*COLUMNS))
        found = (
            model(entry_id=pk, annal=annal, row_id=one.row_id, at=one.at)
            for annal, one in happenings_in(campaign_id)
            for pk in glossary.concerned_by(one)
        )
        while batch := list(islice(found, 2000)):
            model.objects.using(alias).bulk_create(batch, ignore_conflicts=True)
