"""W4: finds what each scene concerns."""

from typing import Any

from django.db import migrations

from campaigns.migrations._appearances import note_the_past
from matrix.queries.annal import STORY, happenings_among


def upgrade(apps: Any, schema_editor: Any) -> None:
    actions = apps.get_model("matrix.Action").objects.using(schema_editor.connection.alias)

    def happenings_in(campaign_id: int) -> Any:
        return (
            (STORY, one) for one in happenings_among(actions.filter(game__campaign=campaign_id))
        )

    note_the_past(apps, schema_editor, happenings_in)


class Migration(migrations.Migration):
    dependencies = [("matrix", "0007_world"), ("campaigns", "0011_world")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
