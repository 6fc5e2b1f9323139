import secrets
from collections.abc import Callable

# Takes the number of sides. Services accept one, so that the sample and tests can load the dice.
Die = Callable[[int], int]


def fair_die(sides: int) -> int:
    return secrets.SystemRandom().randint(1, sides)


def loaded_die(*faces: int) -> Die:
    remaining = iter(faces)
    return lambda sides: next(remaining)
