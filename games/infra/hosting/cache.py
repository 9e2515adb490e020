"""The cache of a site with Redis. Nothing in it matters for long: rate limits and forms just sent."""

import logging
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

PAUSE = 3  # Seconds for which Redis is left alone after a failure, so that few requests wait for it.

_spare = LocMemCache("spare", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _or_spare(operation: str) -> Any:
    def attempt(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.away_until:
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so this process counts rate limits alone: %r", error)
                SharedCache.away_until = time.monotonic() + PAUSE
        return getattr(_spare, operation)(*args, **kwargs)

    return attempt


class SharedCache(RedisCache):
    """While Redis is away each process uses its own memory: nobody is locked out, and limits still hold."""

    away_until = 0.0  # Of the class, since Django makes an instance for each thread.

    add = _or_spare("add")
    get = _or_spare("get")
    set = _or_spare("set")
    incr = _or_spare("incr")
    touch = _or_spare("touch")
    delete = _or_spare("delete")
    has_key = _or_spare("has_key")
    get_many = _or_spare("get_many")
    set_many = _or_spare("set_many")
    delete_many = _or_spare("delete_many")
