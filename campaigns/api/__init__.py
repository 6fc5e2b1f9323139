"""The JSON API. It is derived from the declarations of moves and of reads."""

from campaigns.api.reading import listing, moves_on, number_in, read, reads_in

__all__ = ["listing", "moves_on", "number_in", "read", "reads_in"]
