"""W4: finds whom each joust concerns."""

from typing import Any

from django.db import migrations

from campaigns.migrations._appearances import note_the_past
from joust.queries.annal import JOUST, happenings_among


def upgrade(apps: Any, schema_editor: Any) -> None:
    jousts = apps.get_model("joust.Joust").objects.using(schema_editor.connection.alias)

    def happenings_in(campaign_id: int) -> Any:
        return ((JOUST, one) for one in happenings_among(jousts.filter(campaign=campaign_id)))

    note_the_past(apps, schema_editor, happenings_in)


class Migration(migrations.Migration):
    dependencies = [("joust", "0008_world"), ("campaigns", "0011_world")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
