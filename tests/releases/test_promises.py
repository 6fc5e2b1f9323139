"""Whatever was written against a release goes on working: programs, scripts and bookmarks."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.urls import resolve, reverse

from tests.releases import surface
from tests.releases.names import breaks

ROOT = Path(__file__).parents[2]
PACKAGES = ["advancement", "campaigns", "config", "joust", "matrix"]
SURFACES = sorted(Path(__file__).with_name("surfaces").glob("*.json"))


@pytest.fixture(params=SURFACES, ids=lambda file: file.stem)
def released(request):
    return {"file": request.param, **json.loads(request.param.read_text(encoding="utf-8"))}


def git(*arguments):
    command = ["git", *arguments]
    return shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout


def lost(then, now):
    return [(key, name) for key in then for name in then[key] if name not in now.get(key, ())]


def test_every_public_name_is_still_there_and_takes_what_it_took(released, tmp_path):
    # Unless its file names another, a release is the commit that stored its database.
    database = Path(__file__).with_name(f"{released['file'].stem}.sqlite3.xz")
    commit = released.get("commit") or git("rev-list", "-1", "HEAD", "--", database)
    source = commit and git("archive", "--format=zip", commit.strip(), *PACKAGES)
    if not source:
        pytest.skip("The release's source is in the git history, and this copy has none.")
    zipfile.ZipFile(io.BytesIO(source)).extractall(tmp_path)
    found = breaks(PACKAGES, tmp_path, ROOT)
    assert not found, "\n".join(found)


def test_every_address_and_its_name_still_lead_to_each_other(released):
    for route, name in released["routes"]:
        address, values = surface.example_of(route)
        # The admin's catch-all would answer for any of its addresses that had gone.
        found = resolve(address)
        assert found.kwargs.keys() >= values.keys(), address
        assert found.view_name == name if name else found.route == route, address
        if name:
            assert reverse(name, kwargs=values) == reverse(name, args=[*values.values()]) == address
    assert set(released["sockets"]) <= set(surface.sockets())


def test_the_admin_still_has_every_action(released, world, db):
    assert lost(released["admin_actions"], surface.admin_actions(world[0].gm)) == []


def test_every_form_still_has_every_field(released, world, db):
    assert lost(released["form_fields"], surface.form_fields(*world[:2])) == []


PREAMBLE = """
from dataclasses import dataclass
from typing import NamedTuple
from django import forms
from django.db.models import TextChoices
from campaigns.moves import ACCOUNT, Move
def _move(route, **more): return Move(route, on=ACCOUNT, service=None, heading="", **more)
"""
PAIR = "class A(NamedTuple):\n x: int\n y: int = 0"
RECORD = "@dataclass\nclass A:\n x: int\n y: int"
CHOICE = "class A(TextChoices):\n X = 'x', 'Ex'"
VIEW = "def f(request, pk): ..."
ELSEWHERE = "def f(a): ...\nclass B:\n def g(self): ..."


@pytest.mark.parametrize(
    ("then", "now", "complaint"),
    [
        ("def f(): ...", "", "removed"),
        ("X = 1", "", "removed"),
        ("X = 1", "X = 2", None),
        ("X, Y = 1, 2", "X = 1", "kept.Y"),
        ("class A:\n def __init__(self): self.x, self.y = 1, 2", "class A: ...", "A.y"),
        ("def f(a): ...", "def f(b): ...", "(a)"),
        ("def f(a): ...", "def f(a, b): ...", "(b)"),
        ("def f(a): ...", "def f(a, b=1): ...", None),
        ("def f(a=1): ...", "def f(a=2): ...", "default"),
        ("def f(a): ...", "from kept.other import f", None),
        ("def f(a, b): ...", "from kept.other import f", "(b)"),
        ("X = 1", "from kept.other import f as X", "different kind"),
        ("def f(a): ...", "f = 1", "different kind"),
        ("class A:\n def g(self): ...", "from kept.other import B\nA = B", None),
        ("class A:\n def h(self): ...", "from kept.other import B\nA = B", "removed"),
        ("class A:\n def __init__(self): self.x = 1", "class A:\n def __init__(self): ...", "A.x"),
        ("class A(forms.Form):\n def clean(self): ...", "class A(forms.Form): ...", None),
        ("class A(forms.Form):\n def tidy(self): ...", "class A(forms.Form): ...", "removed"),
        ("class A(forms.Form):\n prefix = 'a'", "class A(forms.Form): ...", None),
        ("class A(forms.Form):\n x = forms.Field()", "class A(forms.Form): ...", "A.x"),
        (VIEW, "f = _move('<int:pk>/')", None),
        (VIEW, "f = _move('<int:pk>/', view=lambda request, key: None)", "(pk)"),
        ("def f(request, pk, how): ...", "f = _move('<int:pk>/')", "(how)"),
        (PAIR, f"{PAIR}\n z: int = 0", None),
        (PAIR, "class A(NamedTuple):\n y: int\n x: int = 0", "begin x, y"),
        (PAIR, PAIR.removesuffix(" = 0"), "required (y)"),
        (PAIR, PAIR.replace("0", "1"), "default was changed (y)"),
        (RECORD, f"{RECORD}\n z: int = 0", None),
        (RECORD, "@dataclass\nclass A:\n y: int\n x: int", "moved"),
        (CHOICE, CHOICE.replace("Ex", "Cross"), None),
        (CHOICE, CHOICE.replace("'x'", "'y'"), "value was changed (X)"),
    ],
)
def test_the_check_of_names_tells_a_break_from_a_change(
    then, now, complaint, tmp_path, monkeypatch
):
    for age, source in [("then", then), ("now", now)]:
        (package := tmp_path / age / "kept").mkdir(parents=True)
        (package / "__init__.py").write_text(PREAMBLE + source, encoding="utf-8")
    (package / "other.py").write_text(ELSEWHERE, encoding="utf-8")
    monkeypatch.syspath_prepend(package.parent)
    try:
        found = breaks(["kept"], tmp_path / "then", package.parent)
    finally:
        for name in ("kept", "kept.other"):
            sys.modules.pop(name, None)
    assert complaint in "\n".join(found) if complaint else found == []
