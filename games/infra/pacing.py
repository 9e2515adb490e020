"""Sharing this process's time. Python runs one thread at a time, so anybody's busy thread slows every move.

A visitor's work is charged to their account and to their address. Once either has used up its budget,
their further work waits, but only while somebody else is playing: a quiet site runs at full speed.
"""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings

PLAYING_SECONDS = 10  # For this long after a move, its player counts as playing.
SLICE_SECONDS = 0.05  # Of work between two pauses. Fewer moves meet a few long slices than many short ones.
MAX_PAUSE_SECONDS = 1.0


class Visitor(NamedTuple):
    address: str  # Hashed.
    account: str  # Unique on the site. All who are signed out at one address share one.

    @classmethod
    def of(cls, address: str, user_id: str) -> "Visitor":
        return cls(address, f"user {user_id}" if user_id else f"signed out at {address}")


class TokenBucket:
    """A token bucket for each key: it holds `burst`, and refills at `per_second`. Any thread may use it."""

    MAX_KEYS = 20_000

    def __init__(self, burst: float, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._levels: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def available(self, key: Hashable) -> float:
        now = time.monotonic()
        level, at = self._levels.get(key, (self.burst, now))
        return min(self.burst, level + (now - at) * self.per_second)

    def spend(self, key: Hashable = None, amount: float = 1, *, allow_debt: bool = False) -> bool:
        """Whether that much was available. If not, the bucket is emptied, or goes into debt if allowed."""
        with self._lock:
            level = self.available(key) - amount
            self._levels[key] = (level if allow_debt else max(level, 0), time.monotonic())
            self._levels.move_to_end(key)
            if len(self._levels) > self.MAX_KEYS:
                self._levels.popitem(last=False)
        return level >= 0

    def wait_seconds(self, key: Hashable, amount: float = 0) -> float:
        """Seconds until there is that much left."""
        return max(0.0, (amount - self.available(key)) / self.per_second)


class _RecentMovers:
    """The last two who moved, which is enough to tell whether anybody else has."""

    def __init__(self) -> None:
        self._latest: deque[tuple[str, float]] = deque(maxlen=2)
        self._lock = threading.Lock()

    def note(self, who: str) -> None:
        with self._lock:
            if self._latest and self._latest[-1][0] == who:
                self._latest.pop()
            self._latest.append((who, time.monotonic()))

    def other_than(self, who: str) -> bool:
        since = time.monotonic() - PLAYING_SECONDS
        with self._lock:
            return any(mover != who and at > since for mover, at in self._latest)


_moving_accounts, _moving_addresses = _RecentMovers(), _RecentMovers()


class Budget:
    """Seconds of processor time, for each account and each address."""

    def __init__(self, burst_factor: int = 1) -> None:
        share = settings.PROCESSOR_SHARE
        self._accounts = TokenBucket(burst=burst_factor * 10 * share, per_second=share)
        self._addresses = TokenBucket(burst=50 * share, per_second=2 * share)

    def charge(self, visitor: Visitor, seconds: float) -> None:
        account, address = visitor.account, visitor.address
        self._accounts.spend(account, seconds, allow_debt=_moving_accounts.other_than(account))
        self._addresses.spend(address, seconds, allow_debt=_moving_addresses.other_than(address))

    def wait_seconds(self, visitor: Visitor, seconds: float = 0) -> float:
        """How long the visitor must wait until that much is available."""
        account, address = visitor.account, visitor.address
        return max(
            self._accounts.wait_seconds(account, seconds) if _moving_accounts.other_than(account) else 0,
            self._addresses.wait_seconds(address, seconds) if _moving_addresses.other_than(address) else 0,
        )


class ClientDisconnected(BaseException):
    """Nobody waits for the answer any more. Like a cancellation, it is not an error for a view to handle."""


@dataclass
class Visit:
    """The request or socket that is being served."""

    visitor: Visitor
    budget: Budget | None = None  # Set if the work may be paused and stopped at a `checkpoint`.
    disconnected: threading.Event | None = None
    account: int | None = None  # Whom the site found to be signed in; 0 for nobody.
    moved: bool = False
    seconds: float = 0.0  # Of processor time, not yet charged.
    _counted_to: float = field(default=0.0, init=False)

    def start_counting(self) -> None:
        self._counted_to = time.thread_time()

    def count(self) -> None:
        now = time.thread_time()
        self.seconds, self._counted_to = self.seconds + now - self._counted_to, now


current_visit: ContextVar[Visit | None] = ContextVar("visit", default=None)


def note_move() -> None:
    """If a visitor has caused this move, everybody else now keeps to their share."""
    if visit := current_visit.get():
        visit.moved = True
        _moving_accounts.note(visit.visitor.account)
        _moving_addresses.note(visit.visitor.address)


def checkpoint() -> None:
    """Call this in any loop that can run long, outside transactions.

    In a costly request it pauses if the visitor is over their share, and raises `ClientDisconnected` if
    they have gone. Anywhere else it does nothing.
    """
    visit = current_visit.get()
    if visit is None or visit.budget is None or visit.disconnected is None:
        return
    visit.count()
    if visit.seconds >= SLICE_SECONDS:
        visit.budget.charge(visit.visitor, visit.seconds)
        visit.seconds = 0
        # Pausing until a whole slice is available lets the visitor's own pages go first.
        visit.disconnected.wait(
            min(visit.budget.wait_seconds(visit.visitor, SLICE_SECONDS), MAX_PAUSE_SECONDS)
        )
    if visit.disconnected.is_set():
        raise ClientDisconnected
