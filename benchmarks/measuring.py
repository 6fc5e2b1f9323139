import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        return f"| {' | '.join([*self[:4], verdict])} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def medians(runs: int, rivals: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each takes its turn in every round, so that a busy moment falls on them all."""
    rounds = [{name: measure() for name, measure in rivals.items()} for _ in range(runs)]
    return {name: median(one[name] for one in rounds) for name in rivals}


def ms(duration: float) -> str:
    return f"{duration * 1000:,.0f} ms"
