"""A thread keeps its SQLite connection, so no job may leave it unfit for the next."""

import sqlite3
from contextlib import closing, suppress

import pytest
from django.db import OperationalError, close_old_connections, connections, transaction

from campaigns.models import SharedKey
from config import environment


@pytest.fixture
def kept(tmp_path, django_db_blocker, monkeypatch):
    """A connection made as the site makes them, to a file with a few rows."""
    chosen = connections.configure_settings({"default": environment.sqlite(tmp_path / "kept")})
    connections.settings["kept"] = chosen["default"]
    kept = connections["kept"]
    monkeypatch.setattr(connections, "all", lambda initialized_only: [kept])
    with django_db_blocker.unblock(), closing(kept):
        with kept.schema_editor() as editor:
            editor.create_model(SharedKey)
        keys().bulk_create(SharedKey(pk=number) for number in range(1, 10))
        yield kept
    del connections["kept"], connections.settings["kept"]


def keys():
    return SharedKey.objects.using("kept")


def another_thread_writes(kept):
    with closing(sqlite3.connect(kept.settings_dict["NAME"], timeout=0)) as other, other:
        other.execute("UPDATE campaigns_sharedkey SET key = key || 'x'")


def write():
    with transaction.atomic("kept"):
        keys().filter(pk=1).update(key="mine")


def a_half_read_cursor(kept):
    cursor = kept.cursor()
    cursor.execute("SELECT * FROM campaigns_sharedkey").fetchone()
    return cursor


def a_write_refused_for_its_old_snapshot(kept):
    cursor = a_half_read_cursor(kept)
    another_thread_writes(kept)
    with pytest.raises(OperationalError, match="locked"):
        write()
    return cursor


def a_transaction_never_ended(kept):
    kept.cursor().execute("BEGIN IMMEDIATE").execute("DELETE FROM campaigns_sharedkey")


def an_atomic_block_never_left(kept):
    transaction.atomic("kept").__enter__()
    keys().delete()
    transaction.on_commit(pytest.fail, "kept")


def a_full_database(kept):
    kept.cursor().execute("PRAGMA max_page_count = 1")
    with suppress(OperationalError), transaction.atomic("kept"), transaction.atomic("kept"):
        keys().update(key="x" * 100_000)
        pytest.fail("There was room.")


@pytest.mark.parametrize(
    "leave",
    [
        a_half_read_cursor,
        a_write_refused_for_its_old_snapshot,
        a_transaction_never_ended,
        an_atomic_block_never_left,
        a_full_database,
    ],
)
def test_the_next_job_reads_and_writes_whatever_the_last_one_left(kept, leave):
    _still_referred_to = leave(kept)
    # Requests, the clock's loops and the hub all call this between jobs.
    close_old_connections()
    another_thread_writes(kept)
    assert keys().filter(key__endswith="x").count() == 9
    write()
    another_thread_writes(kept)
    assert keys().get(pk=1).key == "minex"


def test_a_half_read_iterator_does_not_fail_even_its_own_jobs_next_write(kept):
    with transaction.atomic("kept"):
        next(rows := keys().iterator(chunk_size=2))
    another_thread_writes(kept)
    write()
    assert len(list(rows)) == 8
