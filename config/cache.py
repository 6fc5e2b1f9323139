import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2


def _or_locally(name: str) -> Callable[..., Any]:
    def call(cache: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError:
                logger.warning("Rate limits are not shared until Redis is back", exc_info=True)
                SharedCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(caches["local"], name)(*args, **kwargs)

    return call


class SharedCache(RedisCache):
    """Rate limits in Redis. While it is down each process keeps its own, so that play goes on."""

    retry_at = 0.0
    add, get, set, incr, delete = map(_or_locally, ["add", "get", "set", "incr", "delete"])
    get_many, set_many = map(_or_locally, ["get_many", "set_many"])
