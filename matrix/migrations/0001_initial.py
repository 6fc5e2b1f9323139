import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="OriginalRules",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="Shown beside our wording wherever the rules appear."
                    ),
                ),
            ],
            options={
                "verbose_name": "original rules",
                "verbose_name_plural": "original rules",
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("scene", models.PositiveIntegerField()),
                ("current", models.BooleanField(default=True)),
                ("focus", models.CharField(max_length=100)),
                ("focus_kind", models.CharField(max_length=10)),
                ("introduces", models.JSONField(default=list)),
                ("moves", models.JSONField(default=list)),
                ("changes_world", models.BooleanField(default=False)),
                ("earlier_texts", models.JSONField(default=list)),
                ("added_in", models.PositiveIntegerField()),
                ("written_in", models.PositiveIntegerField()),
                ("denied_gist", models.CharField(blank=True, max_length=64)),
                ("vetoed", models.BooleanField(default=False)),
                ("veto_reason", models.TextField(blank=True)),
                (
                    "replaces",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matrix.action",
                    ),
                ),
                (
                    "vetoed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("open", "Open"), ("closed", "Closed")],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("backstory", models.TextField(blank=True)),
                ("problem", models.TextField(blank=True)),
                ("cast", models.TextField(blank=True)),
                ("locations", models.TextField(blank=True)),
                ("element_cap", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("enforce_length", models.BooleanField(default=True)),
                (
                    "quiet_days",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=3,
                        null=True,
                        verbose_name="days of quiet before a nudge",
                    ),
                ),
                ("epilogue", models.TextField(blank=True)),
                ("opening_elements", models.JSONField(default=list)),
                ("elements", models.JSONField(default=list)),
                ("wait_waived", models.BooleanField(default=False)),
                ("post_count", models.PositiveIntegerField(default=0)),
                ("action_count", models.PositiveIntegerField(default=0, verbose_name="actions")),
                ("scene_count", models.PositiveIntegerField(default=0)),
                (
                    "last_post_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last post"
                    ),
                ),
                ("nudge_position", models.PositiveIntegerField(default=0)),
                ("nudge_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "latest_addition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matrix.action",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="action",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="actions",
                to="matrix.game",
            ),
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("action", "Action"),
                            ("remark", "Remark"),
                            ("scenario", "Scenario"),
                            ("prompt", "Prompt"),
                            ("nudge", "Nudge"),
                            ("problem", "Problem"),
                            ("solution", "Solution"),
                            ("waiver", "Waiver"),
                            ("handover", "Handover"),
                            ("ruling", "Ruling"),
                            ("closing", "Closing"),
                            ("reopening", "Reopening"),
                        ],
                        max_length=10,
                    ),
                ),
                ("by_host", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("folded", models.TextField(blank=True, editable=False)),
                ("removed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField()),
                (
                    "addressee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="matrix.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="action",
            name="post",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="action", to="matrix.post"
            ),
        ),
        migrations.CreateModel(
            name="Problem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("is_opening", models.BooleanField(default=False)),
                ("solved", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="problems",
                        to="matrix.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="problem",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="matrix.problem",
            ),
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.PositiveSmallIntegerField()),
                ("second", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roll",
                        to="matrix.action",
                    ),
                ),
                (
                    "roller",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VetoRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.TextField()),
                ("answered", models.BooleanField(default=False)),
                (
                    "action",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="veto_requests",
                        to="matrix.action",
                    ),
                ),
                (
                    "asker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="veto_requests",
                        to="matrix.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("stepped_out", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="matrix.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "user"), name="one_bookmark_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="matrix.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "user"), name="one_seat_each")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["game", "scene"], name="versions_of_a_scene"),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["game", "denied_gist"], name="denied_texts"),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                fields=("game", "number"), name="one_action_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("game", "scene"),
                name="one_current_version",
            ),
        ),
        migrations.AddConstraint(
            model_name="problem",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_opening", True)),
                fields=("game",),
                name="one_opening_problem",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["game", "version"], name="posts_changed_since"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["author", "game", "position"], name="posts_by_author"),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(
                fields=("game", "position"), name="one_post_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(("first__range", (1, 6)), ("second__range", (1, 6))),
                name="two_real_dice",
            ),
        ),
        migrations.AddConstraint(
            model_name="vetorequest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("answered", False)),
                fields=("action", "asker"),
                name="one_open_request_each",
            ),
        ),
    ]
