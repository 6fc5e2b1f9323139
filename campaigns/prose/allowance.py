"""How much markup one text may have. Each sign costs as much to parse as a hundred letters."""

import re

from campaigns.prose.runs import UNSTYLED, Block, Run

# One in every ten characters of the longest backstory, which no writing comes near.
MOST_SIGNS = 5000
# A page parses its texts at every read, so there a short text is allowed no more than its share.
_LEAST_SIGNS_SHOWN = 1000
_SIGN = re.compile(
    r"[*_\n\[\]<\\:](?:(?<=\*)\*++|(?<=\n)\n++|(?<!:)"
    r"|(?://|(?<=(?i:mailto):))(?=(?:[^\s/@]{0,64}+@)?(?P<host>[^\s/]{0,63})))"
)


def signs_shown(text: str) -> int:
    return min(max(len(text) // 10, _LEAST_SIGNS_SHOWN), MOST_SIGNS)


def within_allowance(text: str, most_signs: int) -> tuple[str, tuple[Block, ...]]:
    """The lines that are to be parsed, and a block that shows any others as they were typed."""
    signs = 0
    for sign in _SIGN.finditer(text):
        signs += 1 if sign["host"] is None else _signs_of_link(sign["host"])
        if signs > most_signs:
            cut = text.rfind("\n", 0, sign.start()) + 1
            return text[:cut].rstrip(), (Block((Run(text[cut:], UNSTYLED),), False),)
    return text, ()


def _signs_of_link(host: str) -> int:
    """Each letter of a host that is not ASCII has to be put into Punycode."""
    return 3 + min(len(host) - len(host.encode("ascii", "ignore")), 30)
