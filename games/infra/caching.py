"""A cache in this process's memory, for things that differ greatly in size."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class SizedCache(Generic[Value]):
    """Drops the least recently used values once their sizes add up to more than `capacity`.

    >>> cache = SizedCache(capacity=10)
    >>> for key, size in [("a", 4), ("b", 4), ("c", 4)]:
    ...     cache.put(key, key.upper(), size)
    >>> cache.get("a"), cache.get("b")
    (None, 'B')
    """

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._used = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: Value, size: int) -> None:
        with self._lock:
            if key in self._entries:
                self._used -= self._entries.pop(key)[1]
            self._entries[key] = (value, size)
            self._used += size
            while self._used > self.capacity and len(self._entries) > 1:
                self._used -= self._entries.popitem(last=False)[1][1]
