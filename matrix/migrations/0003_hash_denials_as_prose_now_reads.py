"""A denied text is known by a hash of its letters, less those of its links' targets.

Which brackets make a link is now read differently in a few texts, such as one with a bare address
hard against a link. Their hashes are renewed, so that they stay denied.
"""

import hashlib
from typing import Any

from django.db import migrations

from campaigns import prose


def _hash(text: str, *labels: str) -> str:
    return hashlib.sha256("\n".join([prose.gist(text), *labels]).encode()).hexdigest()


def _effects(action: Any) -> tuple[object, ...]:
    return action.focus, action.focus_kind, action.introduces, action.moves


def renew(apps: Any, schema_editor: Any) -> None:
    actions = apps.get_model("matrix", "Action").objects.using(schema_editor.connection.alias)
    for action in actions.exclude(denied_gist="").select_related("post", "replaces__post"):
        text, old = action.post.text, action.replaces
        of_words = _hash(text)
        with_effects = _hash(
            text,
            f"About {action.focus}",
            *(f"New {kind}: {name}" for name, kind, _ in action.introduces),
            *(f"{character} → {location}" for character, location in action.moves),
        )
        if action.denied_gist not in (of_words, with_effects):
            kept = old and _hash(old.post.text) == of_words and _effects(old) != _effects(action)
            actions.filter(pk=action.pk).update(denied_gist=with_effects if kept else of_words)


class Migration(migrations.Migration):
    dependencies = [("matrix", "0002_keep_read_stretches_and_former_names")]

    operations = [migrations.RunPython(renew, migrations.RunPython.noop)]
