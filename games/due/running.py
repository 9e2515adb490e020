"""Claiming a task, running it and striking it off."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.due.models import Task
from games.due.registry import JOBS, Lane

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)  # A living worker renews it. A dead one's task is free again after this.
LONGEST_RETRY = timedelta(minutes=10)


def plan_periodic_jobs() -> None:
    now = timezone.now()
    tasks = [Task(job=job.name, lane=job.lane, due_at=now) for job in JOBS.values() if job.every]
    Task.objects.bulk_create(tasks, ignore_conflicts=True)


def claim(lanes: Iterable[Lane], worker: str) -> Task | None:
    """The most overdue task that no other worker holds."""
    now = timezone.now()
    free = Task.objects.filter(
        Q(leased_until=None) | Q(leased_until__lt=now), lane__in=lanes, due_at__lte=now
    )
    for task in free.order_by("due_at", "pk")[:5]:
        with transaction.atomic():
            if free.filter(pk=task.pk, ticket=task.ticket).update(worker=worker, leased_until=now + LEASE):
                return task
    return None


def finish(task: Task, *, failed: bool = False) -> None:
    """Strike the task off, or plan its next run. One that was scheduled anew meanwhile stays."""
    unchanged = Task.objects.filter(pk=task.pk, ticket=task.ticket)
    with transaction.atomic():
        if failed:
            pause = min(timedelta(seconds=2 ** min(task.failures, 20)), LONGEST_RETRY)
            unchanged.update(due_at=timezone.now() + pause, failures=task.failures + 1)
        elif every := JOBS[task.job].every:
            unchanged.update(due_at=timezone.now() + every, failures=0)
        else:
            unchanged.delete()
        Task.objects.filter(pk=task.pk).update(worker="", leased_until=None)


def run(task: Task) -> None:
    """Run a claimed task. If it fails, it is tried again after a pause that doubles."""
    try:
        JOBS[task.job].run(task.key)
    except Exception:
        logger.exception("The job %s failed, and will be tried again.", task)
        finish(task, failed=True)
    else:
        finish(task)


def run_all_due(lanes: Iterable[Lane] = Lane) -> int:
    """Run what is due, here and now, until nothing is; a failure is raised. Returns how many ran."""
    plan_periodic_jobs()
    count = 0
    while task := claim(list(lanes), "inline"):
        try:
            JOBS[task.job].run(task.key)
        except Exception:
            finish(task, failed=True)
            raise
        finish(task)
        count += 1
    return count
