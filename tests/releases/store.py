"""Stores a small site of this version: `python -m tests.releases.store`, once for each release."""

import json
import lzma
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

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
