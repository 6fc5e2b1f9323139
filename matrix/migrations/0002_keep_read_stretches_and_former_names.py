from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matrix", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="beyond",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="beyond_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="former_names",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="resumed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="vetorequest",
            name="asked_in",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
