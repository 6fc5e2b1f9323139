import hashlib
from collections.abc import Container
from functools import cache
from typing import NamedTuple, Self

from campaigns.heraldry.shapes import CHARGES, DESIGNS, TINCTURES
from campaigns.refusal import Refusal
from campaigns.text import name_key


class Arms(NamedTuple):
    field: str
    design: str
    tincture: str
    charge: str = ""

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls(*code.split())

    @property
    def code(self) -> str:
        return " ".join(self).strip()

    @property
    def is_lawful(self) -> bool:
        """The rule of tincture: never colour on colour, nor metal on metal."""
        return TINCTURES[self.field].is_metal != TINCTURES[self.tincture].is_metal

    def check(self) -> None:
        if not self.is_lawful:
            raise Refusal(
                "Heralds never put colour on colour or metal on metal. "
                "Pair gold or silver with one of the other five.",
                code="unlawful-arms",
            )

    def svg(self) -> str:
        """The shapes on the field, before it is cut to a shield."""
        design = DESIGNS[self.design]
        charges = "".join(
            f'<path transform="translate({x} {y}) scale({scale})" d="{CHARGES[self.charge].path}"/>'
            for x, y, scale in (design.spots if self.charge else ())
        )
        return (
            f'<path fill="{TINCTURES[self.field].fill}" d="M0 0h60v72H0z"/>'
            f'<g fill="{TINCTURES[self.tincture].fill}"><path d="{design.path}"/>{charges}</g>'
        )


def arms_for(name: str, taken: Container[str] = ()) -> Arms:
    """The same name always gives the same arms, unless their code is `taken`."""
    roll = _roll_of_arms()
    start = int.from_bytes(hashlib.sha256(name_key(name).encode()).digest()[:8])
    # A prime stride visits every entry, and lands far from the arms that were taken.
    candidates = (roll[(start + step * 1009) % len(roll)] for step in range(len(roll)))
    return next((arms for arms in candidates if arms.code not in taken), roll[start % len(roll)])


@cache
def _roll_of_arms() -> list[Arms]:
    every = (
        Arms(field, design, tincture, charge)
        for field in TINCTURES
        for design in DESIGNS
        for tincture in TINCTURES
        for charge in ("", *CHARGES)
    )
    return [arms for arms in every if arms.is_lawful]
