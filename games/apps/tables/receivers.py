from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import user_logged_out
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.apps.tables import outages
from games.apps.tables.leaving import erase
from games.infra.jobs import heartbeat
from games.infra.sockets import broadcast


@receiver(heartbeat.resumed)
def forgive_outage(since: datetime, until: datetime, **kwargs: Any) -> None:
    outages.forgive(since, until)


@receiver(heartbeat.set_back)
def set_turns_back(by: timedelta, **kwargs: Any) -> None:
    outages.set_back(by)


@receiver(user_logged_out)
def warn_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        broadcast.send(broadcast.user_group(user.pk), {"type": "signed.out"})


@receiver(leaving)
def leave_every_table(user: User, **kwargs: Any) -> None:
    erase(user)
