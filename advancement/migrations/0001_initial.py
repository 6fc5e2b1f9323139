import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Argument",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at_table", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("text", models.TextField()),
                ("because", models.TextField(blank=True)),
                ("folded", models.TextField(blank=True, editable=False)),
                ("contact_name", models.CharField(blank=True, max_length=100)),
                ("made_contact", models.BooleanField(default=False)),
                ("target", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("note", models.TextField(blank=True)),
                ("changed_in", models.PositiveIntegerField(default=0)),
                ("die", models.PositiveSmallIntegerField(null=True)),
                ("die_is_real", models.BooleanField(default=False)),
                ("mistyped_dice", models.JSONField(default=list)),
                ("rolled_at", models.DateTimeField(null=True)),
                ("lapsed", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                ("struck", models.BooleanField(default=False)),
                ("strike_reason", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("history", "History"),
                            ("rumour", "Rumour"),
                            ("motive", "Motive"),
                            ("hope", "Hope"),
                            ("departure", "Departure"),
                            ("far_away", "Far away"),
                            ("elsewhere", "Elsewhere"),
                            ("growth", "Growth"),
                            ("bond", "Bond"),
                        ],
                        default="history",
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                ("folded", models.TextField(blank=True, editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "chronicle entry",
                "verbose_name_plural": "chronicle",
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("number", models.PositiveIntegerField(blank=True)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="date")),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("pre_game", "Pre-game"),
                            ("at_table", "At the table"),
                            ("post_game", "Post-game"),
                            ("closed", "Closed"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("notes", models.TextField(blank=True, verbose_name="private notes")),
            ],
        ),
        migrations.CreateModel(
            name="Hook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("planned", "Planned"), ("used", "Used")],
                        default="open",
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[("pre_game", "Pre-game"), ("post_game", "Post-game")],
                        max_length=10,
                    ),
                ),
                ("text", models.CharField(max_length=500)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rumour", "Rumour"),
                            ("motive", "Motive"),
                            ("hope", "Hope"),
                            ("departure", "Departure"),
                            ("far_away", "Far away"),
                            ("elsewhere", "Elsewhere"),
                            ("growth", "Growth"),
                            ("bond", "Bond"),
                        ],
                        max_length=10,
                    ),
                ),
            ],
            options={
                "ordering": ["-phase", "prompt_id"],
            },
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=500)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rumour", "Rumour"),
                            ("motive", "Motive"),
                            ("hope", "Hope"),
                            ("departure", "Departure"),
                            ("far_away", "Far away"),
                            ("elsewhere", "Elsewhere"),
                            ("growth", "Growth"),
                            ("bond", "Bond"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[("pre_game", "Pre-game"), ("post_game", "Post-game")],
                        max_length=10,
                        verbose_name="usual phase",
                    ),
                ),
                ("retired", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
