"""A process that renders everything afresh."""

from campaigns import limits
from tests.site_settings import *  # noqa: F403

limits.CACHE_BYTES = 0
