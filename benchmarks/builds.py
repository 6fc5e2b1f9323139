"""This checkout, and another commit to measure it against, each with data of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.servers import ROOT, Server, tiltyard

# What a function of scenes.py returns.
Scene = dict[str, Any]


class Build(NamedTuple):
    name: str
    root: Path
    data_dir: str

    def serve(self) -> AbstractContextManager[Server]:
        return tiltyard(self.root, **self._variables())

    def stage(self, *scenes: Sequence[object]) -> list[Any]:
        """Each is a function of scenes.py, then its arguments. This build's own code runs them."""
        script = str(ROOT / "benchmarks" / "scenes.py")
        return list(json.loads(self.python("-P", script, json.dumps(scenes))))

    def python(self, *arguments: str) -> bytes:
        variables = os.environ | self._variables()
        return subprocess.check_output([sys.executable, *arguments], cwd=self.root, env=variables)

    def _variables(self) -> dict[str, str]:
        return {"TILTYARD_DATA_DIR": self.data_dir, "PYTHONPATH": str(self.root)}


def this_checkout() -> Build:
    return Build("this checkout", ROOT, os.environ["TILTYARD_DATA_DIR"])


def unpack(commit: str, directory: Path) -> Build:
    """It runs on the packages that are installed now."""
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit], cwd=ROOT, stdout=subprocess.PIPE
    )
    if archive.returncode:
        sys.exit(f"Git has no commit {commit}.")
    build = Build(commit, directory / "code", str(directory / "data"))
    build.root.mkdir(parents=True)
    subprocess.run(["tar", "-x"], cwd=build.root, input=archive.stdout, check=True)
    build.python("manage.py", "migrate", "--verbosity=0")
    return build
