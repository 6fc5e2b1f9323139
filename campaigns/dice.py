import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

Thing = TypeVar("Thing")

# Takes the number of sides. Services accept one, so that the sample and tests can load the dice.
Die = Callable[[int], int]


def fair_die(sides: int) -> int:
    return secrets.SystemRandom().randint(1, sides)


def loaded_die(*faces: int) -> Die:
    remaining = iter(faces)
    return lambda sides: next(remaining)


def fair_shuffle(things: Sequence[Thing]) -> list[Thing]:
    return secrets.SystemRandom().sample(things, len(things))
