from datetime import datetime
from typing import Any

from django.contrib.auth import user_logged_out
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import leaving
from games.due.pulse import resumed
from games.live import broadcast
from games.notices.services import retract
from games.tables import play, seating, timekeeping
from games.tables.locking import locked
from games.tables.models import Table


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
    theirs = Table.objects.filter(seats__user=user).distinct()
    for code in list(theirs.filter(status=Table.Status.OPEN).values_list("code", flat=True)):
        seating.leave(code, user)
    for code in list(theirs.filter(status=Table.Status.PLAYING).values_list("code", flat=True)):
        with locked(code) as table:
            for seat in table.seats_of(user):
                if table.status == Table.Status.PLAYING and not seat.forfeited:
                    play.forfeit(seat)
    shared = Table.objects.filter(
        seats__user__in=User.objects.exclude(pk=user.pk), pk__in=theirs.values("pk")
    )
    alone = theirs.filter(event="", rated=False).exclude(pk__in=shared.values("pk"))
    Table.objects.filter(pk__in=list(alone.values_list("pk", flat=True))).delete()
    user.seats.update(note="")
    retract([table.get_absolute_url() for table in theirs.only("code")])  # Their texts name the players.
