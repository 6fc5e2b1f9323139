import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from benchmarks.builds import Build


class Figure(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        return f"| {' | '.join([*self[:4], verdict])} |"


def beside(measure: str, builds: Sequence["Build"], shown: Sequence[str]) -> Figure:
    """This checkout's figure comes first, and then the other commit's, if there is one."""
    return Figure(measure, shown[0], f"{shown[1]} for {builds[1].name}" if builds[1:] else "")


def against(
    measure: str,
    builds: Sequence["Build"],
    values: Sequence[float],
    shown: Sequence[str],
    most: float,
) -> Figure:
    """`most` is the share of the other commit's value that this checkout's may be."""
    figure = beside(measure, builds, shown)
    if len(builds) == 1:
        return figure
    ratio = values[0] / values[1]
    return figure._replace(target=f"at most {most:.2f}×: {ratio:.2f}×", is_met=ratio <= most)


def seconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def medians(runs: int, rivals: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each takes its turn in every round, so that a busy moment falls on them all."""
    rounds = [{name: measure() for name, measure in rivals.items()} for _ in range(runs)]
    return {name: median(one[name] for one in rounds) for name in rivals}


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{1 if duration < 0.02 else 0}f} ms"
