"""Connections that have sent no whole request must not use up the process's file descriptors."""

import logging
import os
import resource
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from twisted.web.http import HTTPChannel

from games.infra.network import network_of
from games.infra.pacing import TokenBucket

logger = logging.getLogger(__name__)

MAX_FILES = 65_536
SPARE_FILES = 150  # For the database, the child processes and connections that are just being accepted.
MAX_IDLE = 2_000

_idle: dict[str, OrderedDict["Connection", None]] = {}  # By the other end's address, the oldest first.
_warnings = TokenBucket(burst=1, per_second=1 / 60)


def raise_file_limit() -> None:
    """Most systems start a process at 1,024 or fewer, and let it ask for more."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (MAX_FILES, 10_240):  # macOS calls its hard limit infinite, and refuses the first.
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


class Connection(HTTPChannel):
    """Counts as idle from when it opens, or has been answered, until a whole request has arrived."""

    idle_count = 0
    is_dropping = False
    address = ""

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.address = network_of(self.getPeer().host)  # type: ignore[no-untyped-call]
        self._become_idle()
        self._check_capacity()

    def allHeadersReceived(self) -> None:
        super().allHeadersReceived()  # type: ignore[no-untyped-call]
        if self.length != 0:  # A body may have been given a temporary file.
            self._check_capacity()

    def allContentReceived(self) -> None:
        self._stop_being_idle()
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self._become_idle()
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._stop_being_idle()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _become_idle(self) -> None:
        self._stop_being_idle()
        _idle.setdefault(self.address, OrderedDict())[self] = None
        Connection.idle_count += 1

    def _stop_being_idle(self) -> None:
        if self in (connections := _idle.get(self.address, OrderedDict())):
            del connections[self]
            Connection.idle_count -= 1
            if not connections:
                del _idle[self.address]

    def _check_capacity(self) -> None:
        if not Connection.is_dropping and (Connection.idle_count > MAX_IDLE or self._is_short_of_files()):
            Connection.is_dropping = True
            self.callLater(0, Connection._drop_idle)  # type: ignore[no-untyped-call]

    def _is_short_of_files(self) -> bool:
        """A new descriptor gets the lowest free number, so all below that one are in use."""
        transport: Any = self.transport
        try:
            os.close(lowest_free := os.dup(transport.fileno()))
        except OSError:
            return True
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return limit != resource.RLIM_INFINITY and lowest_free > limit - min(SPARE_FILES, limit // 4)

    @staticmethod
    def _drop_idle() -> None:
        """Drop a quarter of the idle connections: the oldest, of the addresses that have most."""
        Connection.is_dropping = False
        if _warnings.spend():
            logger.warning(
                "Idle and half-sent connections are being dropped to make room: %d are open, and this "
                "process may have %d open files (`ulimit -n`).",
                Connection.idle_count,
                resource.getrlimit(resource.RLIMIT_NOFILE)[0],
            )
        # Each is ranked by how many newer ones its address has.
        ranked = [(rank, one) for group in _idle.values() for rank, one in enumerate(reversed(group))]
        ranked.sort(key=lambda pair: -pair[0])
        for _, connection in ranked[: len(ranked) // 4]:
            connection._stop_being_idle()
            transport: Any = connection.transport
            transport.abortConnection()
