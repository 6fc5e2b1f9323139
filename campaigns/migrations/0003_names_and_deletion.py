from django.db import migrations, models

import campaigns.text.names


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_keep_what_is_refused"),
    ]

    operations = [
        migrations.CreateModel(
            name="RetiredSlug",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AlterModelOptions(
            name="character",
            options={"ordering": ["sort_key", "pk"]},
        ),
        migrations.AlterModelOptions(
            name="contact",
            options={"ordering": ["sort_key", "pk"]},
        ),
        migrations.AddField(
            model_name="campaign",
            name="deleted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="sort_key",
            field=models.BinaryField(blank=True),
        ),
        migrations.AddField(
            model_name="character",
            name="sort_key",
            field=models.BinaryField(blank=True),
        ),
        migrations.AddField(
            model_name="contact",
            name="sort_key",
            field=models.BinaryField(blank=True),
        ),
        migrations.AddField(
            model_name="user",
            name="sort_key",
            field=models.BinaryField(blank=True),
        ),
        migrations.AddField(
            model_name="user",
            name="username_key",
            field=models.TextField(blank=True, db_index=True, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That username is taken."},
                max_length=150,
                unique=True,
                validators=[campaigns.text.names.validate_username],
            ),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("deleted", True)), fields=["id"], name="to_remove"
            ),
        ),
    ]
