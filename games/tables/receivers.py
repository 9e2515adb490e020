from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib.auth import user_logged_out
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.due.pulse import resumed
from games.live import broadcast
from games.notices.services import retract
from games.tables import play, seating, timekeeping
from games.tables.locking import locked
from games.tables.models import Seat, Table

BATCH = 500  # Tables to a statement. SQLite takes only so many values in one.


@receiver(resumed)
def forgive_outage(since: datetime, until: datetime, **kwargs: Any) -> None:
    timekeeping.forgive_outage(since, until)


@receiver(user_logged_out)
def warn_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        broadcast.send(broadcast.user_group(user.pk), {"type": "signed.out"})


@receiver(leaving)
def leave_every_table(user: User, **kwargs: Any) -> None:
    """Opponents keep their games. A table that nobody else sat at goes with the account."""
    theirs = Table.objects.filter(pk__in=user.seats.values("table")).only("code").order_by("code")
    for unfinished in theirs.exclude(status=Table.Status.FINISHED):
        with suppress(Table.DoesNotExist):
            _leave(unfinished.code, user)
    user.seats.update(note="")
    company = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False).exclude(user=user)
    for page in Paginator(list(theirs), BATCH):
        retract([table.get_absolute_url() for table in page])  # Their texts name the players.
        tables = Table.objects.filter(pk__in=[table.pk for table in page])
        tables.filter(~Exists(company), event="", rated=False).only("pk").delete()


def _leave(code: str, user: User) -> None:
    with locked(code) as table:  # Until now it could start or end.
        if table.status == Table.Status.OPEN:
            seating.leave(code, user)
        for seat in table.seats_of(user):
            if table.status == Table.Status.PLAYING and not seat.forfeited:
                play.forfeit(seat)
