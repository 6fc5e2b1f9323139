"""Ready scenarios to start from: one TOML file each, beside this module."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from matrix.rules.scenario import Scenario


class ReadyScenario(NamedTuple):
    genre: str
    scenario: Scenario


@cache
def ready_scenarios() -> dict[str, ReadyScenario]:
    return {path.stem: _load(path) for path in sorted(Path(__file__).parent.glob("*.toml"))}


def _load(path: Path) -> ReadyScenario:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    return ReadyScenario(fields.pop("genre"), Scenario(**fields).tidied())
