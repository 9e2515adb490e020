"""Rate limits, counted in the cache so that all of a site's processes share them."""

import math
import time

from django.core.cache import cache
from django.utils.translation import ngettext

MAX_USES = 2**28  # More than any window can count.


class TooFast(Exception):
    """A limit was passed. The message is for the user; uncaught, it becomes a 429 page."""

    def __init__(self, message: str, wait: int = 1) -> None:
        super().__init__(message)
        self.wait = wait


def throttle(key: str, limit: int, seconds: int) -> None:
    """Count one use of `key`, and raise TooFast past `limit` uses in a window of `seconds`."""
    window, elapsed = divmod(time.time(), seconds)
    # Four keys are used in rotation. A new key for every window would pile up in a memory cache.
    counter = f"throttle:{key}:{seconds}:{window % 4:.0f}"
    # Each window counts from its own offset. If the clock goes back, a key outlives its window,
    # and its old count must not be taken for this window's.
    zero = int(window) * MAX_USES
    try:
        uses = 1 if cache.add(counter, zero + 1, seconds + 1) else cache.incr(counter) - zero
    except ValueError:  # The count vanished between the two calls.
        uses = 1
    if not 0 < uses < MAX_USES:
        uses = 1
        cache.set(counter, zero + 1, seconds + 1)
    if uses > limit:
        wait = math.ceil(seconds - elapsed)
        raise TooFast(f"{_limit_in_words(limit, seconds)} {_wait_in_words(wait)}", wait)


def _limit_in_words(limit: int, seconds: int) -> str:
    count = seconds if seconds < 60 else math.ceil(seconds / 60)
    if seconds < 60:
        words = ngettext(
            "Too fast: the limit is %(limit)d in %(count)d second.",
            "Too fast: the limit is %(limit)d in %(count)d seconds.",
            count,
        )
    else:
        words = ngettext(
            "Too fast: the limit is %(limit)d in %(count)d minute.",
            "Too fast: the limit is %(limit)d in %(count)d minutes.",
            count,
        )
    return words % {"limit": limit, "count": count}


def _wait_in_words(seconds: int) -> str:
    """
    >>> _wait_in_words(1), _wait_in_words(61)
    ('Try again in 1 second.', 'Try again in 2 minutes.')
    """
    count = seconds if seconds < 60 else math.ceil(seconds / 60)
    if seconds < 60:
        words = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", count)
    else:
        words = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    return words % {"count": count}
