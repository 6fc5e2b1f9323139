"""A line of a reply that tells the site what to do, such as "Roll"."""

import re

# Our mail shows each order in quotation marks, and people copy them, or use bold.
MARKS = "\"'“”‘’„«»*_"
_LONGEST = 200
_COURTESY = re.compile(r"(?i)^(?:please|i|i['’]ll|i will) +|,? +(?:please|thanks|thank you)$")


def bare_order(line: str) -> str:
    """Without the marks, the full stop and the courtesies. A long line is no order."""
    around = MARKS + " \t.!"
    return _COURTESY.sub("", line.strip(around)).strip(around) if len(line) <= _LONGEST else ""
