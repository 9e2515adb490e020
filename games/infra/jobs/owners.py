"""Whose work it is, so that nobody's work waits behind a backlog of somebody else's."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from django.utils.crypto import salted_hmac


class Owner(NamedTuple):
    """Groups take turns, and a group's members take turns at its share.

    A visitor's group is their address and the member is their account. So many accounts at one address
    count as one against everybody else, and still none of them can hold up the others.
    """

    group: str = ""
    member: str = ""


SITE = Owner()

_current: ContextVar[Callable[[], Owner]] = ContextVar("owner", default=lambda: SITE)


@lru_cache(maxsize=4096)
def owner_at(address: str, account: int | None = None) -> Owner:
    """The address is hashed, because an owner is stored with its tasks."""
    return Owner(salted_hmac("owner", address, algorithm="sha256").hexdigest()[:16], str(account or ""))


def current_owner() -> Owner:
    """The owner of the request, socket or task that is being served."""
    return _current.get()()


@contextmanager
def acting_for(owner: Owner | Callable[[], Owner]) -> Iterator[None]:
    """Work that is scheduled inside belongs to this owner. Pass a function if that is not known yet."""
    token = _current.set(owner if callable(owner) else lambda: owner)
    try:
        yield
    finally:
        _current.reset(token)


class Rotation:
    """Who was served last: which group, and which member of each recently served group."""

    MAX_GROUPS = 10_000

    def __init__(self) -> None:
        self.group = ""
        self.members: OrderedDict[str, str] = OrderedDict()

    def note(self, served: Owner) -> None:
        self.group = served.group
        self.members[served.group] = served.member
        self.members.move_to_end(served.group)
        if len(self.members) > self.MAX_GROUPS:
            self.members.popitem(last=False)
