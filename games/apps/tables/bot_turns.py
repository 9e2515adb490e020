"""Bots at a table. They think outside any transaction, then submit a move like anyone else."""

from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from games.apps.tables import bot_moves, play, turns
from games.apps.tables.actors import SeatBot
from games.apps.tables.exceptions import Stale
from games.apps.tables.locking import locked
from games.apps.tables.models import Table
from games.apps.tables.seat_view import view_for
from games.core.bots.pool import Pool

pool = Pool(niceness=settings.BOT_NICENESS)


def move_bots(code: str) -> None:
    """Make one move for a seat that a bot plays. That move schedules the next."""
    table = Table.objects.get(code=code)
    waiting = [(due, seat) for seat in table.seated if (due := turns.bot_due_at(seat))]
    if not waiting:
        return
    due, seat = min(waiting, key=lambda pair: pair[0])
    if due > timezone.now():
        with locked(code) as table:  # Otherwise this could postpone a task that a move has just scheduled.
            turns.schedule_bots(table, timezone.now(), seen=False)
        return
    seat_view = view_for(table, seat)
    if seat.number in seat_view.to_move:
        move = bot_moves.choose(pool, seat_view)
        with suppress(Stale):  # Whatever overtook this move has scheduled the next one.
            play.submit_move(code, SeatBot(), seat.number, move, seat_view.version)
