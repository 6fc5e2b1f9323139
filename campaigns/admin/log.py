"""Django's admin log outlives what it tells of, so here it holds no names and no text."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest
from django.utils.text import capfirst


class UnnamedLog(admin.ModelAdmin[Any]):
    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        return _log(request, obj, ADDITION, message)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        return _log(request, obj, CHANGE, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[LogEntry]:
        return [_log(request, row, DELETION, "") for row in queryset]


def _log(request: HttpRequest, row: Model, flag: int, message: Any) -> LogEntry:
    return LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=ContentType.objects.get_for_model(row, for_concrete_model=False),
        object_id=str(row.pk),
        object_repr=f"{capfirst(row._meta.verbose_name)} {row.pk}",
        action_flag=flag,
        change_message=without_names(message) if isinstance(message, list) else message,
    )


def without_names(changes: list[dict[str, dict[str, Any]]]) -> str:
    """Django's own wording would quote each inline row."""
    sentences = (
        " ".join(filter(None, [verb.capitalize(), what.get("name"), _listed(what)])) + "."
        for change in changes
        for verb, what in change.items()
    )
    return " ".join(sentences) or "No fields changed."


def _listed(what: dict[str, Any]) -> str:
    fields = ", ".join(what.get("fields", ())).lower()
    return f"({fields})" if fields and "name" in what else fields
