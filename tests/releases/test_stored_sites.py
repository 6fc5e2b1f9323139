"""Each release leaves a database, and the addresses that its GM could open."""

import json
import lzma
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.server.test_backups import rows_of, succeeds

HERE = Path(__file__).parent
RELEASES = sorted(file.stem for file in HERE.glob("*.json"))
OWN_APPS = ("advancement_", "campaigns_", "joust_", "matrix_")
# The site gives nobody Django's groups or permissions.
LEFT_EMPTY = {"campaigns_user_groups", "campaigns_user_user_permissions"}


def unpacked(release, folder):
    (stored := folder / "stored").write_bytes(
        lzma.decompress((HERE / f"{release}.sqlite3.xz").read_bytes())
    )
    return stored


def test_this_version_has_left_one_with_a_row_in_each_of_its_tables(tmp_path):
    tables = rows_of(unpacked(version("tiltyard"), tmp_path))
    own = [name for name in tables if name.startswith(OWN_APPS)]
    assert len(own) > 30
    assert [name for name in own if not tables[name] and name not in LEFT_EMPTY] == []


def assert_has_gained_a_world(reader, tables):
    """The sample's timelines are there at once, and only its unplayed lord is an NPC."""
    people = {row["name"]: row for row in tables["campaigns_character"] if row["campaign_id"] == 1}
    assert [name for name, row in people.items() if row["npc"]] == ["The Sire de Coucy"]
    assert reader.json(f"/characters/{people['Sir Aymer']['id']}/")["appearances"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_site_opens_whole_and_plays_on(release, stopped_site, tmp_path):
    stored, upgraded = unpacked(release, tmp_path), tmp_path / "upgraded"
    succeeds(stopped_site.run("restore", stored))
    succeeds(stopped_site.run("backup", upgraded))
    now = rows_of(upgraded)
    for table, rows in rows_of(stored).items():
        assert len(now[table]) >= len(rows), table
        for row, kept in zip(rows, now[table], strict=False):
            assert row.items() <= kept.items(), table

    with stopped_site:
        gm = stopped_site.signed_in("maud")
        pages = json.loads((HERE / f"{release}.json").read_text())
        # Its invitation may have expired by now.
        assert [path for path in pages if gm.get(path).status_code not in (200, 410)] == []
        assert "The aunt is wearing spurs." in gm.get("/games/1/book.md").text
        if release == "0.1.0":
            assert_has_gained_a_world(gm, now)
        gm.move("/c/picardy-1370/join/")
        gm.act("/games/1/", "The story goes on.", focus="Father Lubin")
