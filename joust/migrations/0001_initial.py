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
            name="Purse",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("campaigns.membership",),
        ),
        migrations.CreateModel(
            name="Book",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_open", models.BooleanField(default=True, verbose_name="takes wagers")),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "wager setting",
            },
        ),
        migrations.CreateModel(
            name="Joust",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("match", models.CharField(blank=True, max_length=10)),
                (
                    "label",
                    models.CharField(default="Friendly", max_length=30, verbose_name="round"),
                ),
                ("awaiting", models.JSONField(default=list)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("rank", "Joust by rank"),
                            ("quick", "Quick joust"),
                            ("real", "Real cards"),
                        ],
                        max_length=5,
                    ),
                ),
                ("knockout", models.BooleanField(default=False)),
                (
                    "first_rank",
                    models.CharField(
                        choices=[
                            ("non_fighter", "Non-fighter"),
                            ("inexperienced", "Inexperienced"),
                            ("normal", "Normal"),
                            ("experienced", "Experienced"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "second_rank",
                    models.CharField(
                        choices=[
                            ("non_fighter", "Non-fighter"),
                            ("inexperienced", "Inexperienced"),
                            ("normal", "Normal"),
                            ("experienced", "Experienced"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("challenged", "Waiting to be accepted"),
                            ("pending", "Pending"),
                            ("riding", "Riding"),
                            ("finished", "Finished"),
                            ("walkover", "Walkover"),
                            ("cancelled", "Cancelled"),
                            ("annulled", "Annulled"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("closed_to_bets", models.BooleanField(default=False)),
                ("deal", models.JSONField(default=dict)),
                ("passes", models.JSONField(default=list)),
                ("first_points", models.PositiveSmallIntegerField(default=0)),
                ("second_points", models.PositiveSmallIntegerField(default=0)),
                ("winning_side", models.PositiveSmallIntegerField(null=True)),
                ("yielded", models.BooleanField(default=False)),
                ("annul_reason", models.TextField(blank=True)),
                ("clock", models.PositiveIntegerField(null=True)),
                ("pace", models.PositiveSmallIntegerField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("dealt_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jousts",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "first_rider",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second_rider",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "started_by",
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
            name="Bet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("stake", models.PositiveBigIntegerField()),
                ("payout", models.PositiveBigIntegerField()),
                ("returned", models.PositiveBigIntegerField(null=True)),
                (
                    "laid_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "joust",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bets",
                        to="joust.joust",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Knight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "rank",
                    models.CharField(
                        choices=[
                            ("non_fighter", "Non-fighter"),
                            ("inexperienced", "Inexperienced"),
                            ("normal", "Normal"),
                            ("experienced", "Experienced"),
                        ],
                        default="normal",
                        max_length=15,
                    ),
                ),
                ("arms", models.CharField(max_length=60)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="knights",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "rider",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="joust",
            name="first",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="joust.knight"
            ),
        ),
        migrations.AddField(
            model_name="joust",
            name="second",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="joust.knight"
            ),
        ),
        migrations.CreateModel(
            name="Horse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", models.SmallIntegerField(default=1)),
                (
                    "joust",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="horses",
                        to="joust.joust",
                    ),
                ),
                (
                    "loser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="horses_lost",
                        to="joust.knight",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="horses_won",
                        to="joust.knight",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerRow",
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
                            ("opening", "Opening purse"),
                            ("grant", "From the GM"),
                            ("stake", "Stake"),
                            ("return", "Returned"),
                            ("reversal", "Annulled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("note", models.TextField(blank=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "bet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="joust.bet",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger row",
                "verbose_name_plural": "ledger",
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=100)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("single", "Single elimination"),
                            ("double", "Double elimination"),
                            ("round_robin", "Round robin"),
                        ],
                        default="single",
                        max_length=12,
                    ),
                ),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("rank", "Joust by rank"),
                            ("quick", "Quick joust"),
                            ("real", "Real cards"),
                        ],
                        default="rank",
                        max_length=5,
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[("hand", "By hand"), ("rank", "By rank"), ("lot", "By lot")],
                        default="hand",
                        max_length=5,
                    ),
                ),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="a joust for third place"),
                ),
                ("players_may_enter", models.BooleanField(default=True)),
                (
                    "clock",
                    models.PositiveIntegerField(
                        blank=True, null=True, verbose_name="seconds to choose a card"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("entries", "Taking entries"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                        ],
                        default="entries",
                        max_length=10,
                    ),
                ),
                ("pace", models.PositiveSmallIntegerField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("watch_token", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="joust.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="joust",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jousts",
                to="joust.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField()),
                ("withdrawn", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="joust.knight",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="joust.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
            },
        ),
        migrations.AddConstraint(
            model_name="knight",
            constraint=models.UniqueConstraint(
                fields=("campaign", "name"), name="one_knight_of_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="horse",
            constraint=models.UniqueConstraint(
                fields=("joust", "winner", "count"), name="one_horse_a_joust"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(
                fields=("bet", "kind"), name="a_bet_is_settled_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "opening")),
                fields=("campaign", "user"),
                name="one_opening_purse",
            ),
        ),
        migrations.AddIndex(
            model_name="joust",
            index=models.Index(fields=["campaign", "status"], name="jousts_in_a_state"),
        ),
        migrations.AddConstraint(
            model_name="joust",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["cancelled", "annulled"]), _negated=True),
                fields=("tournament", "match"),
                name="one_joust_a_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "knight"), name="one_entry_a_knight"
            ),
        ),
    ]
