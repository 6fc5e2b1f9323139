from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("advancement", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="hook",
            name="predates_success",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
