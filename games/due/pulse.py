"""Noticing that the site was down, so that the time can be given back."""

from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.due.models import Pulse

BEAT = timedelta(seconds=3)
OUTAGE = 3 * BEAT  # Any longer silence counts as one.

resumed = Signal()  # With `since` and `until`, once for each outage, inside the transaction that ends it.


@transaction.atomic
def beat() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - pulse.at > OUTAGE:
        resumed.send(Pulse, since=pulse.at, until=now)
    Pulse.objects.update(at=timezone.now())
