"""Jousts from an archive, and knights and scoring from another campaign."""

from campaigns.importing.hooks import Heirloom, Importing
from joust.importing import arriving, checks
from joust.queries.annal import JOUST

IMPORTING = Importing(
    checks.SHAPES,
    checks.verify,
    arriving.AMEND,
    arriving.finish,
    arriving.claimed,
    {JOUST: "jousts"},
)
HEIRLOOMS = (
    Heirloom("knights", "Its knights", arriving.copy_knights),
    Heirloom("scoring", "Its house scoring", arriving.copy_scoring),
)
