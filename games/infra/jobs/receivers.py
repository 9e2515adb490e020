from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import F, Q
from django.utils import timezone

from games.infra.jobs.claiming import LEASE
from games.infra.jobs.heartbeat import set_back
from games.infra.jobs.models import Task
from games.infra.jobs.registry import JOBS, Lane


@set_back.connect
def keep_pauses(by: timedelta) -> None:
    """A pause or a lease must not grow when the clock goes back. A task planned for a date keeps it."""
    now = timezone.now()
    periodic = [job.name for job in JOBS.values() if job.every]
    pausing = Q(lane=Lane.BOTS) | Q(failures__gt=0) | Q(job__in=periodic)
    Task.objects.filter(pausing, state=Task.State.PLANNED).update(due_at=F("due_at") - by)
    Task.objects.filter(leased_until__gt=now + LEASE).update(leased_until=now + LEASE)


@set_back.connect
def forget_rate_limits(by: timedelta) -> None:
    """Attempts to sign in that now lie in the future would stay counted. Redis expires them by itself."""
    if not settings.REDIS_URL:
        cache.clear()
