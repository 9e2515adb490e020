"""Waiting for one of a kind's threads. It all happens on the event loop, so to wait holds no thread."""

import asyncio
from collections import Counter, OrderedDict, deque
from dataclasses import dataclass, field

from games.infra.hosting.shares.kinds import RequestKind
from games.infra.hosting.shares.scopes import THIS_MACHINE
from games.infra.pacing import Budget, Visitor

ACCOUNTS_PER_ADDRESS = 4  # An address may queue, send and be sent as much as this many accounts.
RECHECK_SECONDS = 0.5  # A wait for processor time ends early if everybody else stops playing.


class QueueFull(Exception):
    """The visitor's account or address has too much waiting already."""


@dataclass(eq=False)
class Ticket:
    visitor: Visitor
    places: int  # A request with a large body takes several.
    admitted: asyncio.Future[None] = field(default_factory=asyncio.Future)


class FairQueue:
    """Addresses take turns, and the accounts at an address take turns at its share."""

    def __init__(self, kind: RequestKind, budget: Budget) -> None:
        self.kind, self.budget = kind, budget
        self._waiting: OrderedDict[str, OrderedDict[str, deque[Ticket]]] = OrderedDict()
        self._places: Counter[str] = Counter()  # By account and by address, as is the next.
        self._running: Counter[str] = Counter()
        self._free = kind.threads
        self._recheck: asyncio.TimerHandle | None = None

    def join(self, visitor: Visitor, places: int = 1) -> Ticket:
        """Whoever joins must `leave`, whether or not they were admitted."""
        limit = self.kind.max_waiting
        if (
            self._places[visitor.account] >= limit
            or self._places[visitor.address] >= ACCOUNTS_PER_ADDRESS * limit
        ):
            raise QueueFull
        ticket = Ticket(visitor, places)
        accounts = self._waiting.setdefault(visitor.address, OrderedDict())
        accounts.setdefault(visitor.account, deque()).append(ticket)
        adjust_counts(self._places, visitor, places)
        self._admit()
        return ticket

    def leave(self, ticket: Ticket) -> None:
        if ticket.admitted.done():
            self._free += 1
            adjust_counts(self._running, ticket.visitor, -1)
        else:
            self._remove(ticket)
        self._admit()

    def _admit(self) -> None:
        while self._free and (ticket := self._next()):
            address, account = ticket.visitor
            self._waiting.move_to_end(address)
            self._waiting[address].move_to_end(account)
            self._remove(ticket)
            self._free -= 1
            adjust_counts(self._running, ticket.visitor, 1)
            ticket.admitted.set_result(None)

    def _next(self) -> Ticket | None:
        """The first in turn who may start. If there is none, this sets a timer to look again."""
        waits = []
        for address, accounts in self._waiting.items():
            if self._running[address] >= max(self.kind.threads - 1, 1) and address not in THIS_MACHINE:
                continue
            for account, tickets in accounts.items():
                if self._running[account] < self.kind.max_running:
                    waits.append(self.budget.wait_seconds(tickets[0].visitor))
                    if not waits[-1]:
                        return tickets[0]
        if waits:
            if self._recheck is not None:
                self._recheck.cancel()
            self._recheck = asyncio.get_running_loop().call_later(min(*waits, RECHECK_SECONDS), self._admit)
        return None

    def _remove(self, ticket: Ticket) -> None:
        address, account = ticket.visitor
        accounts = self._waiting[address]
        accounts[account].remove(ticket)
        adjust_counts(self._places, ticket.visitor, -ticket.places)
        if not accounts[account]:
            del accounts[account]
        if not accounts:
            del self._waiting[address]


def adjust_counts(counts: Counter[str], visitor: Visitor, change: int) -> None:
    """Change the counts of the visitor's account and address, and keep none that is zero."""
    for key in visitor:
        counts[key] += change
        if not counts[key]:
            del counts[key]
