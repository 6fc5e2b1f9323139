"""Stores a small site of this version, its archives, and what it offers to scripts.

Run `python -m tests.releases.store` once for each release, and commit the files with its code.
"""

import json
import lzma
import os
import re
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.test.utils import setup_databases, setup_test_environment

HERE = Path(__file__).parent


def store_archives(release):
    from campaigns.models import Campaign
    from tests.importing.archives import exported

    setup_test_environment()
    for name, slug in [("sample", "picardy-1370"), ("furnished", "picardy")]:
        campaign = Campaign.objects.get(slug=slug)
        gm = campaign.memberships.filter(role="gm").first().user
        with (HERE / "archives" / f"{release}-{name}.zip").open("xb") as stored:
            stored.write(exported(campaign, gm, "zip"))


def store_surface(file):
    from tests.factories import Cast
    from tests.furnished import furnish
    from tests.releases.surface import surface

    setup_test_environment()
    setup_databases(verbosity=0, interactive=False)
    cast = Cast()
    offered = surface(cast, furnish(cast))
    with file.open("x", encoding="utf-8") as stored:
        # One line for each innermost list.
        text = json.dumps(offered, indent=1)
        print(re.sub(r"\n {3}|\n {2}(?=\])", "", text).replace('","', '", "'), file=stored)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.addresses import TABLE
    from tests.furnished import furnish_site
    from tests.site import Site

    release = version("tiltyard")
    stem = HERE / release
    with tempfile.TemporaryDirectory() as scratch:
        site, backup = Site(Path(scratch)), Path(scratch, "backup")
        site.run("sample").check_returncode()
        addresses = furnish_site(site)
        site.shell("from tests.releases.rows import add_the_rest; add_the_rest()")
        site.run("backup", backup).check_returncode()
        with Path(f"{stem}.sqlite3.xz").open("xb") as stored:
            stored.write(lzma.compress(backup.read_bytes()))
        site.shell(f"from tests.releases.store import store_archives; store_archives({release!r})")
    pages = [path for address, path in addresses.items() if TABLE[address][0][4] == 200]
    Path(f"{stem}.json").write_text(json.dumps(pages, indent=1) + "\n")
    store_surface(HERE / "surfaces" / f"{release}.json")
