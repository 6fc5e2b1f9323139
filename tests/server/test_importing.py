"""A large archive, on a real server: in the background, through a crash, and by command."""

import time

import pytest

from tests.server.test_backups import succeeds

LONG_STORY = """
from benchmarks.stories import add_campaign
add_campaign("long", 8000, players=("{0}", "other"))
"""


def until(read):
    deadline = time.monotonic() + 120
    while not (found := read()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def sending(own_site):
    gm = own_site.person("maud")
    own_site.shell(LONG_STORY.format(gm.name))
    data = gm.get("/c/long/archive.json").content
    assert len(data) > 2 * 2**20

    def send():
        token = {"csrfmiddlewaretoken": gm.http.cookies["csrftoken"]}
        return gm.http.post("/campaigns/import/", data=token, files={"file": data}).headers[
            "Location"
        ]

    return gm, data, send


def test_a_crash_leaves_no_half_campaign_and_a_second_try_works(own_site, sending, tmp_path):
    gm, data, send = sending
    progress = send()
    until(lambda: 'value="0"' not in gm.get(progress).text)
    assert "<progress" in gm.get(progress).text
    own_site.kill()
    own_site.shell("Import.objects.update(alive_at='2020-01-01T00:00Z')")
    own_site.start()
    until(lambda: "Nothing was imported" in gm.get(progress).text)
    assert gm.get("/").text.count('href="/c/') == gm.get("/").text.count('href="/c/long/')

    progress = send()
    assert until(lambda: gm.get(progress).headers.get("Location")) == "/c/long-2/"
    counts = "print(Campaign.with_deleted.count(), Action.objects.count())"
    until(lambda: own_site.shell(counts) == "2 16000")

    (file := tmp_path / "archive.json").write_bytes(data)
    succeeds(done := own_site.run("import", file, "--gm", gm.name))
    assert done.stdout.splitlines()[-1] == "/c/long-3/"
    assert "No account" in own_site.run("import", file, "--gm", "nobody").stderr
