"""Moves on the world, as briefly as a test wants to say them."""

from campaigns.services import world
from campaigns.world import timelines


def add(cast, name, actor=None, **details):
    return world.create_entry(cast.campaign, actor=actor or cast.gm, name=name, **details)


def happened(entry):
    """Newest first. Each stored appearance must be of something that still stands."""
    stored = list(timelines.appearances_of(entry))
    moments = timelines.moments_of(entry, stored)
    assert len(moments) == len(stored)
    return [one.told.text for one in moments]
