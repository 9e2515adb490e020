"""Who has opened their started game, and the "calls": banners for live games that wait for a player."""

from contextlib import suppress

from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.db.models import Q, QuerySet

from accounts.models import User
from games.apps.notices.models import Kind
from games.apps.notices.services import notify, retract
from games.apps.tables.clocks import Pace
from games.apps.tables.messages import Begun, GameName
from games.apps.tables.models import Seat, Table
from games.infra.sockets import broadcast
from games.titles.registry import BOARDS


def mark_opened(user: User | AnonymousUser, *tables: Table) -> None:
    """The player is being shown these games. From now on each is rated for them, however it ends."""
    running = (table for table in tables if table.status == Table.Status.PLAYING and table.is_installed)
    unseen = [seat for table in running for seat in table.seats_of(user) if seat.active and not seat.opened]
    if unseen:
        with suppress(OperationalError):  # A page must still open while the disk is full.
            Seat.objects.filter(pk__in=[seat.pk for seat in unseen], active=True).update(opened=True)
            for seat in unseen:
                stop_calling(seat)


def call_players(table: Table) -> None:
    """Announce a live game's start. Those who said that they were ready need no push."""
    if table.pace == Pace.LIVE:
        broadcast.nudge_users(table.user_ids, "calls")
        for user in {seat.user for seat in table.seated if seat.user and table.is_organised}:
            message = Begun(GameName.for_player(table, user))
            notify(user, Kind.READY, message, table.get_absolute_url(), key=f"ready:{table.code}")


def stop_calling(seat: Seat) -> None:
    if seat.table.pace == Pace.LIVE and seat.user is not None and not seat.opened:
        retract(seat.user, f"ready:{seat.table.code}")
        broadcast.nudge_users([seat.user.pk], "calls")


def calls_for(user: User) -> QuerySet[Seat]:
    """Their seats at live tables that ask whether they are ready, or that have begun unseen."""
    asked = Q(table__status=Table.Status.OPEN, table__ready_by__isnull=False, ready=False, via_api=False)
    unseen = Q(table__status=Table.Status.PLAYING, opened=False)
    seats = user.seats.filter(asked | unseen, active=True, table__pace=Pace.LIVE).order_by("table_id")
    seats = seats.filter(table__game__in=BOARDS)
    return seats.select_related("table").defer("note", "kit", "table__snapshot", "table__position")
