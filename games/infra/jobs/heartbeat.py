"""Noticing that the site was down or its clock has jumped, so that no player pays for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.infra.hooks import Hook
from games.infra.jobs.models import WorkerHeartbeat

INTERVAL = timedelta(seconds=3)
OUTAGE_THRESHOLD = 3 * INTERVAL  # Any longer silence counts as one.

# Each is sent once, inside the transaction of the heartbeat that notices.
resumed: Hook[[datetime, datetime], None] = Hook()  # An outage's start and end, or a forward jump's.
set_back: Hook[[timedelta], None] = Hook()  # How far the clock has jumped back.
started: Hook[[], None] = Hook()  # A worker is starting. Sent after the two above, and before any task runs.


@transaction.atomic
def record(*, starting: bool = False) -> None:
    """A worker that is `starting` knows of an outage, however short it was."""
    heartbeat, is_new = WorkerHeartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - heartbeat.at > OUTAGE_THRESHOLD or (starting and not is_new and now > heartbeat.at):
        resumed.send(heartbeat.at, now)
    elif heartbeat.at - now > OUTAGE_THRESHOLD:
        set_back.send(heartbeat.at - now)
    if starting:
        started.send()
    WorkerHeartbeat.objects.update(at=timezone.now())


def outage_start(now: datetime) -> datetime | None:
    """The start of an outage that no heartbeat has noticed yet, if there is one."""
    return WorkerHeartbeat.objects.filter(at__lt=now - OUTAGE_THRESHOLD).values_list("at", flat=True).first()
