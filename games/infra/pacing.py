"""Sharing this process's time. Python runs one thread at a time, so anybody's busy thread slows every move.

A visitor's work is charged to their account and to their address. Once either has used up its allowance,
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
SLICE_SECONDS = 0.05  # Of work between two rests. Fewer moves meet a few long slices than many short ones.
LONGEST_REST_SECONDS = 1.0


class Visitor(NamedTuple):
    address: str  # Hashed.
    account: str  # Unique on the site. All who are signed out at one address share one.

    @classmethod
    def of(cls, address: str, user_id: str) -> "Visitor":
        return cls(address, f"user {user_id}" if user_id else f"signed out at {address}")


class Allowance:
    """A token bucket for each key: it holds `burst`, and refills at `per_second`. Any thread may use it."""

    KEYS_KEPT = 20_000

    def __init__(self, burst: float, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._levels: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def left(self, key: Hashable) -> float:
        now = time.monotonic()
        level, at = self._levels.get(key, (self.burst, now))
        return min(self.burst, level + (now - at) * self.per_second)

    def spend(self, key: Hashable = None, amount: float = 1, *, on_credit: bool = False) -> bool:
        """Whether there was that much left. If not, the bucket is left empty, or `on_credit` in debt."""
        with self._lock:
            level = self.left(key) - amount
            self._levels[key] = (level if on_credit else max(level, 0), time.monotonic())
            self._levels.move_to_end(key)
            if len(self._levels) > self.KEYS_KEPT:
                self._levels.popitem(last=False)
        return level >= 0

    def wait(self, key: Hashable, amount: float = 0) -> float:
        """Seconds until there is that much left."""
        return max(0.0, (amount - self.left(key)) / self.per_second)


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

    def __init__(self, head_start: int = 1) -> None:
        share = settings.PROCESSOR_SHARE
        self._accounts = Allowance(burst=head_start * 10 * share, per_second=share)
        self._addresses = Allowance(burst=50 * share, per_second=2 * share)

    def charge(self, visitor: Visitor, seconds: float) -> None:
        account, address = visitor.account, visitor.address
        self._accounts.spend(account, seconds, on_credit=_moving_accounts.other_than(account))
        self._addresses.spend(address, seconds, on_credit=_moving_addresses.other_than(address))

    def wait(self, visitor: Visitor, seconds: float = 0) -> float:
        """How long the visitor must wait to have that much in hand."""
        account, address = visitor.account, visitor.address
        return max(
            self._accounts.wait(account, seconds) if _moving_accounts.other_than(account) else 0,
            self._addresses.wait(address, seconds) if _moving_addresses.other_than(address) else 0,
        )


class ClientLeft(BaseException):
    """Nobody waits for the answer any more. Like a cancellation, it is not an error for a view to handle."""


@dataclass
class Visit:
    """The request or socket that is being served."""

    visitor: Visitor
    budget: Budget | None = None  # Set if the work may be paused and stopped at a `checkpoint`.
    left: threading.Event | None = None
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

    In a costly request it rests if the visitor is over their share, and raises `ClientLeft` if they have
    gone. Anywhere else it does nothing.
    """
    visit = current_visit.get()
    if visit is None or visit.budget is None or visit.left is None:
        return
    visit.count()
    if visit.seconds >= SLICE_SECONDS:
        visit.budget.charge(visit.visitor, visit.seconds)
        visit.seconds = 0
        # Resting until the next slice is in hand lets the visitor's own pages go first.
        visit.left.wait(min(visit.budget.wait(visit.visitor, SLICE_SECONDS), LONGEST_REST_SECONDS))
    if visit.left.is_set():
        raise ClientLeft
