"""Reads a roster as people really save one: a name on each line, with an optional rank.

Bytes are decoded, the text is cut into rows, its layout is found, and each row gives a recruit.
"""

from joust.rules.roster.decoding import decode
from joust.rules.roster.recruits import Recruit, Roster, read_roster

__all__ = ["Recruit", "Roster", "decode", "read_roster"]
