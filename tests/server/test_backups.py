import json
import lzma
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.daemons import new_database
from tests.factories import AWKWARD
from tests.pages import soup
from tests.server.traffic import Traffic, all_actions
from tests.site import MANAGE, Site, is_private, needs_sigterm, one_line, run_command, variables

# Rows that are made as a site starts or ticks, and hold nothing of anyone's.
_INCIDENTAL = ("sqlite_sequence", "django_migrations", "campaigns_sharedkey")


def rows_of(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [
                {column: _value(row[column]) for column in row.keys()}  # noqa: SIM118
                for row in database.execute(f"SELECT * FROM {name} ORDER BY 1")
            ]
            for (name,) in tables
            if name not in _INCIDENTAL
        }


def schema_of(path):
    """Each table's columns, links and indexes, in no order, and the migrations that made them."""
    columns = 'SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)'
    links = 'SELECT "table", "from", "to" FROM pragma_foreign_key_list(?)'
    indexes = """SELECT sql, "unique", (SELECT group_concat(name) FROM pragma_index_info(i.name))
        FROM pragma_index_list(?) AS i LEFT JOIN sqlite_master AS m ON m.name = i.name"""
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        return set(database.execute("SELECT app, name FROM django_migrations")), {
            name: [
                *(set(database.execute(query, [name])) for query in (columns, links, indexes)),
                set(re.findall(r'CONSTRAINT "(\w+)"', sql)),
            ]
            for name, sql in tables.fetchall()
        }


def _value(stored):
    """PostgreSQL keeps the keys of a JSON object in an order of its own."""
    try:
        return json.loads(stored) if stored[0] in "{[" else stored
    except (TypeError, IndexError, ValueError):
        return stored


def push_key_for(person):
    """Every browser's subscription is bound to it."""
    return soup(person.get("/profile/devices/")).select_one("[data-key]")["data-key"]


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of the sample campaign, with its own data directory beside it."""
    site = Site(tmp_path_factory.mktemp("backed-up"))
    succeeds(site.run("sample"))
    succeeds(site.run("backup", file := site.data_dir.parent / "backup"))
    return file


def test_a_backup_taken_during_play_is_one_moment_and_plays_on_when_restored(own_site, tmp_path):
    campaign, gm, *writers = own_site.campaign("gm", "odo", "aude")
    game = gm.start_game(campaign)
    gm.act(game, AWKWARD)
    with Traffic(game, writers, [], pause=0.05, before=[AWKWARD]) as traffic:
        traffic.flows()
        before = len(traffic.acknowledged)
        succeeds(own_site.run("backup", file := tmp_path / "backup"))
    assert is_private(file)

    copy = Site(tmp_path / "copy", "--no-sample")
    succeeds(copy.run("restore", file))
    with copy:
        again = copy.signed_in(gm.name)
        kept = all_actions(again, game)
        assert kept == all_actions(gm, game)[: len(kept)]
        assert again.json(game)["version"] == 1 + len(kept) > before
        again.move(f"{game}remarks/", text="Back again.")
        assert push_key_for(again) == push_key_for(gm)


@needs_sigterm
def test_the_database_is_its_owners_alone_and_whole_in_one_file_after_a_stop(tmp_path):
    with Site(tmp_path, "--no-sample") as site:
        name = site.person("last").name
        files = [site.data_dir / f"tiltyard.sqlite3{ending}" for ending in ("", "-wal")]
        assert [is_private(file) for file in files] == [True, True]
    alone = shutil.copy(files[0], tmp_path / "alone")
    assert [row["username"] for row in rows_of(alone)["campaigns_user"]] == [name]


def test_a_site_moves_to_postgresql_and_back_with_every_row_the_same(backup, postgres, tmp_path):
    site = Site(tmp_path, from_nothing=True, DATABASE_URL=new_database(postgres.url))
    site.data_dir.mkdir()
    old = shutil.copy(backup, site.data_dir / "tiltyard.sqlite3")
    named = f"the PostgreSQL database {site.settings['DATABASE_URL'].rpartition('/')[2]}"
    assert f"into {named}\nMove {old} away" in succeeds(site.run("restore", backup))
    assert f"Backed up {named} to" in succeeds(site.run("backup", tmp_path / "again"))
    assert rows_of(tmp_path / "again") == rows_of(backup)
    assert schema_of(tmp_path / "again") == schema_of(backup)
    with site:
        # New rows must get ids above the restored ones.
        player = site.person("newcomer")
        player.move("/c/picardy-1370/join/")
        player.move("/games/1/remarks/", text="Hello.")


def test_a_restore_replaces_a_site_only_when_told_to_and_keeps_a_copy(backup, tmp_path):
    site = Site(tmp_path)
    site.shell("User.objects.create(username='precious')")
    assert "--force" in one_line(site.run("restore", backup))
    succeeds(site.run("restore", backup, "--force"))
    [kept] = (site.data_dir / "backups").iterdir()
    assert [row["username"] for row in rows_of(kept)["campaigns_user"]] == ["precious"]
    assert rows_of(site.data_dir / "tiltyard.sqlite3") == rows_of(backup)


def test_an_older_backup_is_brought_up_to_date_even_over_a_damaged_database(backup, tmp_path):
    older = altered(backup, tmp_path / "older", FROM_THE_PAST)
    (tmp_path / "tiltyard.sqlite3").write_text("Not a database at all, " * 20, encoding="utf-8")
    assert "is kept in" in succeeds(run_command(tmp_path, "restore", older, "--force"))
    assert rows_of(tmp_path / "tiltyard.sqlite3") == rows_of(backup)


def test_nothing_is_restored_under_a_running_site(backup, own_site):
    assert "The site is running" in one_line(own_site.run("restore", backup, "--force"))


def altered(backup, target, sql):
    with closing(sqlite3.connect(shutil.copy(backup, target))) as database:
        database.executescript(sql)
    return target


FROM_THE_PAST = "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (999, 'joust', '9999_lances', '2099-01-01')"


def test_what_is_not_a_whole_backup_of_this_or_an_earlier_version_is_refused(backup, tmp_path):
    (tmp_path / "half").write_bytes(backup.read_bytes()[: backup.stat().st_size // 2])
    (tmp_path / "packed").write_bytes(lzma.compress(backup.read_bytes()))
    altered(backup, tmp_path / "newer", FROM_THE_FUTURE)
    for name, reason in {
        "half": "not a whole Tiltyard backup",
        "packed": "unpack it",
        "newer": "newer Tiltyard",
        "missing": "No such file",
    }.items():
        assert reason in one_line(run_command(tmp_path / "data", "restore", tmp_path / name))


def test_a_backup_overwrites_nothing_unasked(backup, tmp_path):
    data, file = backup.parent / "data", Path(tmp_path, "letter")
    file.write_text("Precious.", encoding="utf-8")
    assert "--force" in one_line(run_command(data, "backup", file))
    assert file.read_text(encoding="utf-8") == "Precious."
    for own in (data / "tiltyard.sqlite3", data / "tiltyard.sqlite3-shm"):
        assert "itself" in one_line(run_command(data, "backup", own, "--force"))
    assert "holds no site" in one_line(run_command(tmp_path, "backup", tmp_path / "new"))
    assert "name of a file" in one_line(run_command(data, "backup", f"{tmp_path}/new/"))
    said = succeeds(run_command(data, "backup", file, "--force"))
    assert said == f"Backed up the SQLite database {data}/tiltyard.sqlite3 to {file}\n"
    assert rows_of(file) == rows_of(backup)


def test_serve_copies_a_database_before_migrating_it_and_refuses_a_newer_one(backup, tmp_path):
    site = Site(tmp_path)
    database = site.data_dir / "tiltyard.sqlite3"
    before = rows_of(altered(backup, database, FROM_THE_PAST))
    with site:
        site.person("after")
    [copy] = (site.data_dir / "backups").iterdir()
    assert str(copy) in site.output()
    assert rows_of(copy) == before

    altered(backup, database, FROM_THE_FUTURE)
    assert "newer Tiltyard" in one_line(site.run("serve", "--port", "0"))


def test_a_full_disk_gets_one_line_and_leaves_no_file(backup, tmp_path):
    small_disk = ["bash", "-c", 'ulimit -f 100; exec "$@"', "-"]
    result = subprocess.run(
        [*small_disk, *MANAGE, "backup", tmp_path / "file"],
        env=variables(backup.parent / "data", {}),
        capture_output=True,
        encoding="utf-8",
    )
    assert "could not be copied" in one_line(result)
    assert list(tmp_path.iterdir()) == []
