"""What 0.1.0 could store wrongly is put right by the upgrade."""

import sqlite3
from contextlib import closing

from tests.factories import PASSWORD
from tests.releases.test_stored_sites import unpacked
from tests.server.test_backups import rows_of, succeeds

AS_STORED = """
UPDATE campaigns_user SET email = 'Jane.Doe@example.org' WHERE username = 'maud';
INSERT INTO account_emailaddress (user_id, email, verified, "primary")
    VALUES (5, 'Jane.Doe@example.org', 0, 1), (5, 'jane.doe@example.org', 1, 0);
UPDATE campaigns_user SET username = 'Émile' WHERE username = 'odo';
UPDATE campaigns_user SET username = 'émile' WHERE username = 'aude';
INSERT INTO campaigns_character (id, campaign_id, name, description)
    VALUES (99, 1, 'Big Colart', '');
INSERT INTO django_admin_log
    (action_time, user_id, object_id, object_repr, action_flag, change_message)
    VALUES ('2026-01-01', 5, '9', 'MARKER', 2, '[{"added": {"name": "x", "object": "MARKER"}}]');
"""


def test_addresses_namesakes_timelines_and_the_admins_log(stopped_site, tmp_path):
    stored, upgraded = unpacked("0.1.0", tmp_path), tmp_path / "upgraded"
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(AS_STORED)
    succeeds(stopped_site.run("restore", stored))
    succeeds(stopped_site.run("backup", upgraded))
    tables = rows_of(upgraded)
    [address], [logged] = tables["account_emailaddress"], tables["django_admin_log"]
    assert (address["email"], address["verified"], address["primary"]) == (
        ("jane.doe@example.org", 1, 1)
    )
    assert "MARKER" not in str(logged)
    assert all(row["sort_key"] for row in tables["campaigns_character"])
    colart = [row["annal"] for row in tables["campaigns_appearance"] if row["entry_id"] == 99]
    assert set(colart) == {"story", "joust"}

    with stopped_site:
        for login, name in [
            ("Jane.Doe@Example.org", "maud"),
            ("Émile", "Émile"),
            ("émile", "émile"),
        ]:
            (person := stopped_site.visitor()).get("/accounts/login/")
            person.move("/accounts/login/", login=login, password=PASSWORD)
            assert f"Signed in as {name}." in person.get("/profile/").text
