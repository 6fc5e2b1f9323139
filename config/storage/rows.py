"""Copies the site's tables, and every row, from one database to another."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder

ROWS_AT_A_TIME = 2000


def make_tables(empty: BaseDatabaseWrapper, applied: set[tuple[str, str]]) -> None:
    """Straight from the models, since the migrations that lead to them take ten seconds."""
    recorder = MigrationRecorder(empty)
    with empty.schema_editor() as editor:
        for model in apps.get_models():
            if not model._meta.proxy:
                editor.create_model(model)
        editor.create_model(recorder.Migration)
        for app, name in sorted(applied):
            recorder.record_applied(app, name)


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """One transaction, at whose end both databases check the foreign keys."""
    tables = [one for one in apps.get_models(include_auto_created=True) if not one._meta.proxy]
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for sql in target.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]):
            cursor.execute(sql)
        for model in tables:
            _copy_table(model, source, target)
        for sql in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(sql)


def _copy_table(
    model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Plain inserts, since saving a model would set its dates and derived columns anew."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    everything = model._base_manager.using(source.alias).order_by("pk")
    rest = everything
    most = getattr(model, "ROWS_AT_A_TIME", ROWS_AT_A_TIME)
    while rows := list(rest.values_list("pk", *(one.attname for one in fields))[:most]):
        values = [
            [
                field.get_db_prep_save(value, target)
                for field, value in zip(fields, row[1:], strict=True)
            ]
            for row in rows
        ]
        with target.cursor() as cursor:
            cursor.executemany(insert, values)
        rest = everything.filter(pk__gt=rows[-1][0])
