import json
from typing import Any

from django.db import migrations

from campaigns.text.names import sort_key, username_key


def derive_keys(apps: Any, schema_editor: object) -> None:
    for name in ("Campaign", "Character", "Contact"):
        model = apps.get_model("campaigns", name)
        for pk, text in list(model.objects.values_list("pk", "name")):
            model.objects.filter(pk=pk).update(sort_key=sort_key(text))
    users = apps.get_model("campaigns", "User").objects
    for pk, username, shown in list(users.values_list("pk", "username", "display_name")):
        users.filter(pk=pk).update(
            username_key=username_key(username), sort_key=sort_key(shown or username)
        )


def lower_addresses(apps: Any, schema_editor: object) -> None:
    """Sign-in and resets look an address up in lower case, as sign-up stores it."""
    users = apps.get_model("campaigns", "User").objects
    for pk, email in list(users.values_list("pk", "email")):
        if email != email.lower():
            users.filter(pk=pk).update(email=email.lower())
    addresses = apps.get_model("account", "EmailAddress").objects
    for address in [one for one in addresses.all() if one.email != one.email.lower()]:
        address.email = address.email.lower()
        same = addresses.filter(email=address.email).exclude(pk=address.pk)
        for twin in same.filter(user=address.user_id):
            address.verified |= twin.verified
            address.primary |= twin.primary
            twin.delete()
        address.verified &= not same.filter(verified=True).exists()
        address.save()


def unname_the_log(apps: Any, schema_editor: object) -> None:
    for entry in apps.get_model("admin", "LogEntry").objects.select_related("content_type"):
        kind = entry.content_type.model if entry.content_type else "row"
        entry.object_repr = f"{kind.capitalize()} {entry.object_id}"
        if entry.change_message.startswith("[{"):
            changes = json.loads(entry.change_message)
            for what in (what for change in changes for what in change.values()):
                if "object" in what:
                    what["object"] = "…"
            entry.change_message = json.dumps(changes)
        entry.save()


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("campaigns", "0003_names_and_deletion"),
    ]

    operations = [
        migrations.RunPython(derive_keys, migrations.RunPython.noop),
        migrations.RunPython(lower_addresses, migrations.RunPython.noop),
        migrations.RunPython(unname_the_log, migrations.RunPython.noop),
    ]
