from functools import lru_cache

from django.urls import reverse


def path_to(name: str, *args: object) -> str:
    """As `reverse`, which takes as long as a query does, and which a page needs dozens of."""
    return _reversed(name, *map(str, args))


@lru_cache(maxsize=4096)
def _reversed(name: str, *args: str) -> str:
    return reverse(name, args=args)
