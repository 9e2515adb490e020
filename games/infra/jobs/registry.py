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

from games.infra.database import statements
from games.infra.jobs.models import Task
from games.infra.jobs.owners import Owner, current_owner


class Lane(StrEnum):
    """Each lane has its own threads, so that slow work never holds up a deadline."""

    QUICK = "quick"  # Deadlines.
    NOTICES = "notices"
    RESULTS = "results"  # Ratings and archives.
    BOTS = "bots"
    REVIEWS = "reviews"
    MAIL = "mail"
    PUSH = "push"
    LONG = "long"  # Leagues and housekeeping.


JOBS: dict[str, "Job"] = {}
WAKE_EVENTS = {lane: threading.Event() for lane in Lane}  # They wake this process's worker early.


@dataclass(frozen=True)
class Job:
    name: str  # Stored in rows, so it never changes.
    run: Callable[[str], None]
    lane: Lane
    every: timedelta | None
    vital: bool = False

    def schedule(self, key: object = "", at: datetime | None = None, *, whose: str | None = None) -> None:
        """Run for this key at that time, or now. This replaces any earlier plan for the key.

        The task belongs to the owner of the request, socket or task that schedules it. Work that is no
        visitor's says `whose` it is instead, such as "league:7".
        """
        now = timezone.now()
        task = Task(job=self.name, key=str(key), lane=self.lane, due_at=at or now)
        task.state = Task.State.READY if task.due_at <= now else Task.State.PLANNED
        task.group, task.member = current_owner() if whose is None else Owner(whose)
        task.ticket = secrets.token_hex(8)
        replaced = ("lane", "due_at", "state", "group", "member", "ticket", "failures")
        statements.insert(task, unique=("job", "key"), or_update=replaced)
        if task.due_at < now + timedelta(seconds=2):
            transaction.on_commit(WAKE_EVENTS[self.lane].set)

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
    name: str,
    lane: Lane = Lane.QUICK,
    *,
    on: Topic | None = None,
    every: timedelta | None = None,
    vital: bool = False,
) -> Callable[[Callable[[str], None]], Job]:
    """Declare a job that runs when scheduled, `on` a topic, or `every` so often with an empty key.

    A task that keeps failing is set aside. If the job is periodic, or `vital` because a game or a season
    would stand still without it, it is tried again every hour instead.
    """

    def declare(run: Callable[[str], None]) -> Job:
        JOBS[name] = Job(name, run, lane, every, vital or every is not None)
        if on is not None:
            on.followers.append(JOBS[name])
        return JOBS[name]

    return declare
