"""Requests that wait for a child process each hold one of the server's few threads, so only some may."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from games.tables.refusals import Refused


class Crowd:
    def __init__(self, most: int, refusal: str) -> None:
        self._places, self._refusal = threading.BoundedSemaphore(most), refusal

    @contextmanager
    def place(self) -> Iterator[None]:
        """Take a place, or be refused at once."""
        if not self._places.acquire(blocking=False):
            raise Refused(self._refusal)
        try:
            yield
        finally:
            self._places.release()
