"""Keeping time still for a game whose package is not installed.

Whatever needs such a game raises `GameMissing`. For a request that becomes a page or an API error, and a task
is set aside until the next start. Packages come and go only at a start, so that is when the wait is noted,
and when it is given back to the game's clocks and leagues.
"""

import logging
from datetime import datetime
from itertools import chain

from django.db.models import F
from django.utils import timezone

from games.apps.tables import catalogue, hooks, outages
from games.apps.tables.clocks import Pace
from games.apps.tables.models import MissingGame, Seat, Table

logger = logging.getLogger(__name__)


def check_at_start() -> None:
    now = timezone.now()
    unfinished = Table.objects.filter(status__in=[Table.Status.OPEN, Table.Status.PLAYING])
    in_use = chain(unfinished.values_list("game", flat=True).distinct(), *hooks.games_in_use.send())
    for game in sorted(set(in_use)):
        if not catalogue.is_installed(game):
            MissingGame.objects.get_or_create(game=game)
            logger.warning("The game %r is not installed. Its tables and leagues wait until it is.", game)

    returned = [missing for missing in MissingGame.objects.all() if catalogue.is_installed(missing.game)]
    for missing in returned:  # All leagues' locks are taken before any of their tables'.
        hooks.game_returned.send(missing.game, min(missing.since, now), now)
    for missing in returned:
        _refund_wait(missing.game, min(missing.since, now), now)
        missing.delete()


def _refund_wait(game: str, since: datetime, until: datetime) -> None:
    lost, seats = until - since, Seat.objects.filter(table__game=game, active=True)
    outages.refund(seats, since, until)
    # A game with no clock would otherwise send its reminder at once, and an open table would be closed.
    idle = seats.filter(table__pace=Pace.NONE, deadline=None, waiting_since__lte=since)
    idle.update(waiting_since=F("waiting_since") + lost)
    waiting = Table.objects.filter(game=game, status=Table.Status.OPEN, created_at__lte=since)
    waiting.update(created_at=F("created_at") + lost, ready_by=F("ready_by") + lost)
