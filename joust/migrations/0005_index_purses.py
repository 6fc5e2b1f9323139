from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_index_lists_and_date_receipts"),
        ("joust", "0004_sort_knights"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="ledgerrow",
            index=models.Index(fields=["campaign", "user", "kind", "amount"], name="purse_rows"),
        ),
    ]
