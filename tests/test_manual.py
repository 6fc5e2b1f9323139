"""The manual names every setting and command, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from config import environment

ROOT = Path(__file__).parent.parent
APPS = ("advancement", "campaigns", "config", "joust", "matrix")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HOSTING = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def flags_of(command):
    parser = command.create_parser("tiltyard", "any")
    return {flag for action in parser._actions for flag in action.option_strings}


def test_the_table_of_settings_has_just_those_that_the_site_reads():
    source = "".join(
        file.read_text(encoding="utf-8") for app in APPS for file in (ROOT / app).rglob("*.py")
    )
    listed = re.findall(r"^\| `(TILTYARD_\w+)`", HOSTING, re.MULTILINE)
    assert set(re.findall(r"TILTYARD_\w+", source)) == set(listed)
    assert {f"TILTYARD_{name}" for name in environment.SETTINGS} == set(listed)


@pytest.mark.parametrize(
    "name", [name for name, app in get_commands().items() if app in APPS and name != "runserver"]
)
def test_every_command_is_listed_with_its_flags(name):
    [usage] = re.findall(rf"^\| `tiltyard {name}\b(.*?)`", HOSTING, re.MULTILINE)
    own = flags_of(load_command_class(get_commands()[name], name)) - flags_of(BaseCommand())
    assert set(re.findall(r"--[\w-]+", usage)) == own - {"--skip-checks"}


def test_every_make_target_is_mentioned():
    [targets] = re.findall(
        r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE
    )
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [one for one in targets.split() if f"make {one}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, heading in re.findall(
        r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()


def test_systemd_waits_long_enough_between_restarts_never_to_give_up():
    """By default it gives up after five starts in ten seconds."""
    [seconds] = re.findall(r"^Restart=always\nRestartSec=(\d+)$", HOSTING, re.MULTILINE)
    assert int(seconds) * 5 > 10
