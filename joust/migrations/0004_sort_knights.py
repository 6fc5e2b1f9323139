from typing import Any

from django.db import migrations, models

from campaigns.text.names import sort_key


def derive_keys(apps: Any, schema_editor: object) -> None:
    knights = apps.get_model("joust", "Knight").objects
    for pk, name in list(knights.values_list("pk", "name")):
        knights.filter(pk=pk).update(sort_key=sort_key(name))


class Migration(migrations.Migration):
    dependencies = [("joust", "0003_find_namesakes")]

    operations = [
        migrations.AddField(
            model_name="knight", name="sort_key", field=models.BinaryField(blank=True)
        ),
        migrations.AlterModelOptions(name="knight", options={"ordering": ["sort_key", "pk"]}),
        migrations.RunPython(derive_keys, migrations.RunPython.noop),
    ]
