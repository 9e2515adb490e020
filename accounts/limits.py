"""Rate limits, counted in the cache so that all of a site's processes share them."""

import math
import time

from django.core.cache import cache
from django.template.defaultfilters import pluralize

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
        raise TooFast(
            f"Too fast: the limit is {limit} in {_in_words(seconds)}. Try again in {_in_words(wait)}.", wait
        )


def _in_words(seconds: int) -> str:
    """
    >>> _in_words(1), _in_words(45), _in_words(61), _in_words(3600)
    ('1 second', '45 seconds', '2 minutes', '60 minutes')
    """
    count, unit = (seconds, "second") if seconds < 60 else (math.ceil(seconds / 60), "minute")
    return f"{count} {unit}{pluralize(count)}"
