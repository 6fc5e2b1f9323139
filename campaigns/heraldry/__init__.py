"""Coats of arms: made from a name, stored as a short code, and drawn as inline SVG."""

from campaigns.heraldry.arms import Arms, arms_for
from campaigns.heraldry.shapes import CHARGES, DESIGNS, TINCTURES

__all__ = ["CHARGES", "DESIGNS", "TINCTURES", "Arms", "arms_for"]
