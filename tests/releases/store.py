"""Stores a small site of this version, and what it offers to scripts.

Run `python -m tests.releases.store` once for each release, with its code committed.
"""

import json
import lzma
import os
import re
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.test.utils import setup_databases, setup_test_environment

# Rows for the tables that neither the sample nor the furniture fills.
THE_REST = """
from matrix.services.vetoes import ask_for_veto
odo = User.objects.get(username="odo")
ask_for_veto(Action.objects.latest("pk"), actor=odo, note="Too grim.", key="sent-once")
Notice.objects.create(user=odo, key="story:1:0:0", known_up_to=3)
Letter.objects.create(address=odo.email, subject="Your account", body="A link.")
SiteSettings.objects.create(sign_up="invited")
OriginalRules.objects.create(text="What the owner pasted.")
"""


def store_surface(file, commit):
    from tests.factories import Cast
    from tests.furnished import furnish
    from tests.releases.surface import surface

    setup_test_environment()
    setup_databases(verbosity=0, interactive=False)
    cast = Cast()
    offered = {"commit": commit, **surface(cast, furnish(cast))}
    with file.open("x", encoding="utf-8") as stored:
        # One line for each innermost list.
        text = json.dumps(offered, indent=1)
        print(re.sub(r"\n {3}|\n {2}(?=\])", "", text).replace('","', '", "'), file=stored)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.furnished import furnish_site
    from tests.site import Site
    from tests.test_access import TABLE

    stem = f"{Path(__file__).parent}/{version('tiltyard')}"
    with tempfile.TemporaryDirectory() as scratch:
        site, backup = Site(Path(scratch)), Path(scratch, "backup")
        site.run("sample").check_returncode()
        addresses = furnish_site(site)
        site.shell(THE_REST)
        site.run("backup", backup).check_returncode()
        with Path(f"{stem}.sqlite3.xz").open("xb") as stored:
            stored.write(lzma.compress(backup.read_bytes()))
    pages = [path for address, path in addresses.items() if TABLE[address][0][4] == 200]
    Path(f"{stem}.json").write_text(json.dumps(pages, indent=1) + "\n")
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], encoding="utf-8").strip()
    store_surface(Path(__file__).parent / "surfaces" / f"{version('tiltyard')}.json", commit)
