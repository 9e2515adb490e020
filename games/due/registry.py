"""Declaring and scheduling jobs. An app declares its own in its `jobs` module.

A job is a function of one key. It reads what it needs from the database and must be safe to run
twice, since a worker can die between doing the work and striking it off.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from games import statements
from games.due.models import Task


class Lane(StrEnum):
    """Each lane has its own threads, so that slow work never holds up a deadline."""

    QUICK = "quick"
    NOTICES = "notices"
    BOTS = "bots"
    MAIL = "mail"
    LONG = "long"


JOBS: dict[str, "Job"] = {}
ALARMS = {lane: threading.Event() for lane in Lane}  # They wake this process's worker early.


@dataclass(frozen=True)
class Job:
    name: str  # Stored in rows, so it never changes.
    run: Callable[[str], None]
    lane: Lane
    every: timedelta | None

    def schedule(self, key: object = "", at: datetime | None = None) -> None:
        """Run for this key at that time, or now. This replaces any earlier plan for the key."""
        task = Task(job=self.name, key=str(key), lane=self.lane, due_at=at or timezone.now())
        task.ticket = secrets.token_hex(8)
        statements.insert(task, unique=("job", "key"), or_update=("lane", "due_at", "ticket", "failures"))
        if task.due_at < timezone.now() + timedelta(seconds=2):
            transaction.on_commit(ALARMS[self.lane].set)

    def cancel(self, key: object = "") -> None:
        Task.objects.filter(job=self.name, key=str(key)).delete()


@dataclass
class Topic:
    """Something that happens in a lower app, and that jobs of higher apps follow."""

    followers: list[Job] = field(default_factory=list)

    def announce(self, key: object) -> None:
        for follower in self.followers:
            follower.schedule(key)


def job(
    name: str, lane: Lane = Lane.QUICK, *, on: Topic | None = None, every: timedelta | None = None
) -> Callable[[Callable[[str], None]], Job]:
    """Declare a job that runs when scheduled, `on` a topic, or `every` so often with an empty key."""

    def declare(run: Callable[[str], None]) -> Job:
        JOBS[name] = Job(name, run, lane, every)
        if on is not None:
            on.followers.append(JOBS[name])
        return JOBS[name]

    return declare
