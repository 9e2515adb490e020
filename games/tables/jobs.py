from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.due.registry import Lane, job
from games.notices.models import Kind
from games.notices.services import notify
from games.tables import autopilot, frames, seating, timekeeping, wording
from games.tables.clocks import Pace
from games.tables.locking import locked
from games.tables.models import Table
from games.tables.topics import table_finished
from games.words import Verbatim

OPEN_FOR = timedelta(days=14)  # A table that has not filled by then is closed.


@job("tables.watch")
def watch(code: str) -> None:
    with suppress(Table.DoesNotExist):
        timekeeping.watch(code)


@job("tables.bots", Lane.BOTS)
def move_bots(code: str) -> None:
    with suppress(Table.DoesNotExist):
        autopilot.move_bots(code)


@job("tables.pack", Lane.LONG, on=table_finished)
def pack(table_id: str) -> None:
    for table in Table.objects.filter(pk=table_id):
        frames.pack(table)


@job("tables.tell-result", on=table_finished)
def tell_result(table_id: str) -> None:
    table = Table.objects.filter(pk=table_id).first()
    if table is None or table.result is None:
        return
    may_be_away = len(table.user_ids) > 1 and table.pace != Pace.LIVE
    for seat in table.seated:
        if seat.user is not None and (may_be_away or seat.time_outs):
            outcome = wording.my_result(seat.number, table.result["places"])
            text = f"{timekeeping.describe(table, seat)} is over: {outcome}."
            notify(
                seat.user, Kind.RESULT, Verbatim(text), table.get_absolute_url(), key=f"result:{table.code}"
            )


@job("tables.expire", Lane.LONG, every=timedelta(hours=1))
def close_tables_that_never_filled(_: str) -> None:
    stale = Table.objects.filter(status=Table.Status.OPEN, created_at__lt=timezone.now() - OPEN_FOR)
    for code in list(stale.values_list("code", flat=True)):
        with suppress(Table.DoesNotExist), locked(code) as table:
            if table.status == Table.Status.OPEN:
                seating.close(table)
