"""Each release leaves a database, and the addresses that its GM could open."""

import json
import lzma
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.server.test_backups import rows_of, succeeds

HERE = Path(__file__).parent
RELEASES = sorted(file.stem for file in HERE.glob("*.json"))


def test_this_version_has_left_one():
    assert version("tiltyard") in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_site_opens_whole_and_plays_on(release, own_site, tmp_path):
    stored, upgraded = tmp_path / "stored", tmp_path / "upgraded"
    stored.write_bytes(lzma.decompress((HERE / f"{release}.sqlite3.xz").read_bytes()))
    own_site.stop()
    succeeds(own_site.run("restore", stored))
    succeeds(own_site.run("backup", upgraded))
    now = rows_of(upgraded)
    for table, rows in rows_of(stored).items():
        assert len(now[table]) >= len(rows), table
        for row, kept in zip(rows, now[table], strict=False):
            assert row.items() <= kept.items(), table

    own_site.start()
    gm = own_site.signed_in("maud")
    pages = json.loads((HERE / f"{release}.json").read_text())
    # Its invitation may have expired by now.
    assert [path for path in pages if gm.get(path).status_code not in (200, 410)] == []
    assert "The aunt is wearing spurs." in gm.get("/games/1/book.md").text
    gm.move("/c/picardy-1370/join/")
    gm.act("/games/1/", "The story goes on.", focus="Father Lubin")
