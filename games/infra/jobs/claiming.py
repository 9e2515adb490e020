"""Choosing the next task. A query reads a few entries of an index, and those of owners over their share."""

import threading
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.infra.database import statements
from games.infra.jobs.models import Task
from games.infra.jobs.owners import SITE, Rotation
from games.infra.jobs.registry import Lane
from games.infra.pacing import Budget, Visitor

LEASE = timedelta(seconds=10)  # A living worker renews it. A dead one's task is free again after this.
BATCH_SIZE = 500  # Tasks made ready at a time.
MAX_PASSES = 10  # Over owners who have used up their share, or whose task another worker leases first.
MAX_CHARGE_SECONDS = 0.2  # So that one long task delays its owner's next by seconds, not minutes.

_rotations = {lane: Rotation() for lane in Lane}
_choosing = {lane: threading.Lock() for lane in Lane}
# One owner can cause thousands of these tasks, and each takes time from the moves in this process.
PACED = (Lane.BOTS, Lane.NOTICES, Lane.RESULTS)
_budget = Budget()
_throttling = dict.fromkeys(Lane, False)


def claim(lanes: Iterable[Lane], worker: str) -> Task | None:
    """Lease the most overdue task of the owner whose turn it is, in the first lane that has any."""
    for lane in lanes:
        with _choosing[lane]:
            _make_ready(lane)
            _throttling[lane] = False
            if not _has_ready(lane):
                continue
            ready = _unleased().filter(lane=lane, state=Task.State.READY)
            for _ in range(MAX_PASSES):
                if (task := _next_in_turn(ready, _rotations[lane])) is None:
                    break
                _rotations[lane].note(task.owner)
                if _is_over_share(task):
                    ready, _throttling[lane] = ready.exclude(group=task.group, member=task.member), True
                elif _lease(task, worker):
                    return task
    return None


def is_throttling(lane: Lane) -> bool:
    """Whether the last claim passed over an owner who has used up their share."""
    return _throttling[lane]


def claim_oldest(lanes: Iterable[Lane], worker: str) -> Task | None:
    """Lease the most overdue task, whoever owns it."""
    due = Q(state=Task.State.READY) | Q(state=Task.State.PLANNED, due_at__lte=timezone.now())
    tasks = _unleased().filter(due, lane__in=lanes).order_by("due_at", "pk")
    return next((task for task in tasks[:5] if _lease(task, worker)), None)


def charge(task: Task, seconds: float) -> None:
    if task.lane in PACED and task.owner != SITE:
        _budget.charge(Visitor.of(*task.owner), min(seconds, MAX_CHARGE_SECONDS))


def _is_over_share(task: Task) -> bool:
    return task.lane in PACED and _budget.wait_seconds(Visitor.of(*task.owner)) > 0


# Every idle thread asks these two each second. Through the ORM, that took time from the moves.


def next_planned(lane: Lane) -> datetime | None:
    where = "lane = %s AND state = %s ORDER BY due_at LIMIT 1"
    tasks = statements.select(Task, where, lane.value, Task.State.PLANNED.value)
    return tasks[0].due_at if tasks else None


def _has_ready(lane: Lane) -> bool:
    return bool(
        statements.select(Task, "lane = %s AND state = %s LIMIT 1", lane.value, Task.State.READY.value)
    )


def _planned(lane: Lane) -> QuerySet[Task]:
    return Task.objects.filter(lane=lane, state=Task.State.PLANNED).order_by("due_at")


def _unleased() -> QuerySet[Task]:
    return Task.objects.filter(Q(leased_until=None) | Q(leased_until__lt=timezone.now()))


def _make_ready(lane: Lane) -> None:
    """Kept apart from the planned tasks, the ready ones can be searched by owner without passing those."""
    now = timezone.now()
    if (earliest := next_planned(lane)) and earliest <= now:
        due = _planned(lane).filter(due_at__lte=now)
        with transaction.atomic():
            batch = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH_SIZE])
            Task.objects.filter(pk__in=batch).update(state=Task.State.READY)


def _next_in_turn(ready: QuerySet[Task], last: Rotation) -> Task | None:
    ready = ready.order_by("group", "member", "due_at", "pk")
    if (task := ready.first()) is None:
        return None
    task = ready.filter(group__gt=last.group).first() or task
    if (member := last.members.get(task.group)) is not None:
        task = ready.filter(group=task.group, member__gt=member).first() or task
    return task


@transaction.atomic
def _lease(task: Task, worker: str) -> bool:
    unchanged = _unleased().filter(pk=task.pk, ticket=task.ticket, state=task.state, due_at=task.due_at)
    task.worker, task.leased_until = worker, timezone.now() + LEASE
    return bool(unchanged.update(worker=worker, leased_until=task.leased_until))
