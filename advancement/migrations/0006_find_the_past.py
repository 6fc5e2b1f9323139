"""W7: tells player characters from NPCs. W4: finds what the chronicle concerns."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, Min, OuterRef, Q

from advancement.queries.annals import ARGUMENT, CHRONICLE, happenings_among
from campaigns.migrations._appearances import note_the_past


def upgrade(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name)._base_manager.using(schema_editor.connection.alias)

    def happenings_in(campaign_id: int) -> Any:
        entries = rows("advancement.Entry").filter(campaign=campaign_id)
        for annal, is_written in [(ARGUMENT, False), (CHRONICLE, True)]:
            yield from (
                (annal, one)
                for one in happenings_among(entries.filter(argument__isnull=is_written))
            )

    players = rows("campaigns.Membership").exclude(role="gm")
    is_played = Exists(players.filter(campaign=OuterRef("campaign"), user=OuterRef("owner")))
    in_own_voice = Q(at_table=True) | Q(author=F("character__owner"))
    has_argued = Exists(rows("advancement.Argument").filter(in_own_voice, character=OuterRef("pk")))
    rows("campaigns.Character").update(known_since=None)
    rows("campaigns.Character").filter(~is_played, ~has_argued).update(npc=True)

    played = rows("advancement.GameSession").filter(phase__in=["at_table", "post_game", "closed"])
    for pk, date, first in played.values_list("pk", "starts_at", Min("entries__created_at")):
        played.filter(pk=pk).update(played_at=date or first)

    note_the_past(apps, schema_editor, happenings_in)


class Migration(migrations.Migration):
    dependencies = [("advancement", "0005_world"), ("campaigns", "0011_world")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
