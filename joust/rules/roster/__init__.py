"""Reads a roster as people really save one: a name on each line, with an optional rank.

Bytes are decoded, the text is cut into rows, its layout is found, and each row gives a recruit.
"""

from joust.rules.roster.columns import Use
from joust.rules.roster.decoding import decode
from joust.rules.roster.recruits import Reading, Recruit, Roster, read_roster, reading_of

__all__ = ["Reading", "Recruit", "Roster", "Use", "decode", "read_roster", "reading_of"]
