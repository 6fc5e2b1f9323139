"""Ties each knight who bears an account's name to it, before that name can change."""

import re
from collections import defaultdict
from typing import Any

from django.conf import settings
from django.db import migrations


def find_namesakes(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    knights = apps.get_model("joust", "Knight").objects.using(alias)
    jousts = apps.get_model("joust", "Joust").objects.using(alias)
    rode = {
        *knights.values_list("pk", "rider"),
        *jousts.values_list("first", "first_rider"),
        *jousts.values_list("second", "second_rider"),
    }
    called = defaultdict(list)
    for user in apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias):
        for name in (user.display_name, user.username):
            called[name[:95].casefold()].append(user)
    for pk, name, arms in list(knights.values_list("pk", "name", "arms")):
        for spelling in (re.sub(r" \d+$", "", name), name[:95]):
            for user in called.get(spelling.casefold(), ()):
                # Of a player who left before riding, only the arms remain to tell.
                if (pk, user.pk) in rode or arms == user.arms:
                    knights.filter(pk=pk).update(named_for=user)


class Migration(migrations.Migration):
    dependencies = [("joust", "0002_decliners_and_namesakes")]

    operations = [migrations.RunPython(find_namesakes, migrations.RunPython.noop)]
