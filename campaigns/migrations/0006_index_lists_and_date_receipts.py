from typing import Any

import django.utils.timezone
from django.db import migrations, models


def count_members(apps: Any, schema_editor: object) -> None:
    own = apps.get_model("campaigns", "Membership").objects.filter(campaign=models.OuterRef("pk"))
    counted = models.Subquery(own.values(count=models.Func("pk", function="COUNT")))
    apps.get_model("campaigns", "Campaign").objects.update(headcount=counted)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("campaigns", "0005_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="headcount",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="receipt",
            name="created_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(
                    ("deleted", False), models.Q(("visibility", "private"), _negated=True)
                ),
                fields=["archived", "-headcount", "-id"],
                name="public_campaigns",
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["email"], name="accounts_by_address"),
        ),
        migrations.RunPython(count_members, migrations.RunPython.noop),
    ]
