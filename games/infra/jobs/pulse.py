"""Noticing that the site was down or its clock has jumped, so that no player pays for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.infra.jobs.models import Pulse

BEAT = timedelta(seconds=3)
OUTAGE = 3 * BEAT  # Any longer silence counts as one.

# Each is sent once, inside the transaction of the beat that notices.
resumed = Signal()  # With `since` and `until`, after an outage. A clock that jumps forward looks like one.
set_back = Signal()  # With `by`, after the clock has jumped back.


@transaction.atomic
def beat(*, starting: bool = False) -> None:
    """A worker that is `starting` knows of an outage, however short it was."""
    pulse, is_new = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - pulse.at > OUTAGE or (starting and not is_new and now > pulse.at):
        resumed.send(Pulse, since=pulse.at, until=now)
    elif pulse.at - now > OUTAGE:
        set_back.send(Pulse, by=pulse.at - now)
    Pulse.objects.update(at=timezone.now())


def silent_since(now: datetime) -> datetime | None:
    """The start of an outage that no beat has noticed yet, if there is one."""
    return Pulse.objects.filter(at__lt=now - OUTAGE).values_list("at", flat=True).first()
