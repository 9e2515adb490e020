"""What time does to a table: reminders, time-outs, and the ways in which time is given back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from games.engine import Event
from games.notices.models import Kind
from games.notices.services import notify
from games.tables import clocks, play, turns
from games.tables.clocks import Pace
from games.tables.locking import locked, show_change
from games.tables.models import Seat, Table
from games.words import Verbatim


def watch(code: str) -> None:
    """Send the alerts and apply the time-outs that are due at this table."""
    with locked(code) as table:
        now = timezone.now()
        for deadline in sorted({seat.deadline for seat in table.seated if seat.deadline}):
            if deadline <= now:
                _time_out_together(table, [seat for seat in table.seated if seat.deadline == deadline])
        for seat in table.seated:
            _alert(seat, now)
        turns.plan_watch(table)


def _last_chance(seat: Seat) -> bool:
    return seat.table.pace == Pace.LIVE or seat.time_outs > 0


def _time_out_together(table: Table, late: list[Seat]) -> None:
    """In simultaneous play several clocks can run out in one instant. Seat order must not rank them."""
    leaving = [seat for seat in late if _last_chance(seat)]
    if 1 < len(leaving) == sum(seat.active for seat in table.seated):
        play.end(table, "stop" if table.event else "abandon")
    for seat in sorted(late, key=_last_chance):  # A forfeit can end the game, so those come last.
        if table.status == Table.Status.PLAYING:
            _time_out(seat, level=seat in leaving[1:])


def _time_out(seat: Seat, *, level: bool) -> None:
    table, timed_out = seat.table, Event("table-time-out", seat.number)
    forfeits = _last_chance(seat)
    seat.time_outs += 1
    if forfeits:
        play.forfeit(seat, because=[timed_out], level=level)
    else:
        turns.withdraw_alerts(seat)
        seat.stand_in, seat.deadline, seat.bank = True, None, clocks.ZERO
        seat.save()
        play.remark(table, [timed_out, Event("table-stand-in", seat.number)])
    if seat.user is not None and table.pace == Pace.SLOW and table.status == Table.Status.PLAYING:
        outcome = "you forfeit" if forfeits else "a bot played that turn. Next time you forfeit"
        text = f"Your time ran out in {describe(table, seat)}, and {outcome}."
        notify(seat.user, Kind.TIME_LOW, Verbatim(text), table.get_absolute_url())


def _alert(seat: Seat, now: datetime) -> None:
    """Send the latest alert that is due. It stands for any earlier one that was missed."""
    alerts = list(enumerate(turns.alerts_of(seat)))[seat.alerts :]
    due = [(index, alert) for index, alert in alerts if alert.at is not None and alert.at <= now]
    if not due or seat.user is None:
        return
    index, alert = due[-1]
    game = describe(seat.table, seat)
    text = (
        f"It is your turn in {game}." if alert.kind == Kind.TURN else f"Your time is running low in {game}."
    )
    key = f"{turns.alert_key(seat)}{seat.turn}:{index}"
    notify(
        seat.user, alert.kind, Verbatim(text), seat.table.get_absolute_url(), key=key, deadline=seat.deadline
    )
    seat.alerts = index + 1
    seat.save(update_fields=["alerts"])


def describe(table: Table, seat: Seat) -> str:
    """The game as this seat's player knows it: "Planetoria with ben"."""
    others = [table.names[other.number] for other in table.seated if other.user_id != seat.user_id]
    return f"{table.rules.title} with {', '.join(others)}" if others else table.rules.title


@contextmanager
def adjusting(code: str) -> Iterator[Table]:
    """Change a table's banks, its pause or its players' holidays; deadlines and pages then follow."""
    with locked(code) as table:
        yield table
        if table.status == Table.Status.PLAYING:
            for seat in table.seated:
                turns.set_deadline(seat)
                seat.save(update_fields=turns.CLOCK_FIELDS)
            turns.plan_watch(table)
            show_change(table)


def add_time(code: str, extra: timedelta, number: int | None = None) -> None:
    """Give time to one seat, or to all. It may exceed the cap."""
    with adjusting(code) as table:
        for seat in table.seated:
            if number in (None, seat.number):
                seat.bank += extra
                if seat.alerts > 1:  # Warn again when this time runs low.
                    turns.withdraw_alerts(seat)
                    seat.alerts = 1


def set_paused(code: str, paused: bool) -> None:
    with adjusting(code) as table:
        now = timezone.now()
        for seat in table.seated:
            if seat.to_move:
                seat.bank, seat.waiting_since = turns.time_left(seat, now), now
        table.paused = paused
        table.save(update_fields=["paused"])


def forgive_outage(since: datetime, until: datetime) -> None:
    """Give every running clock back what it lost while the site was down."""
    running = Seat.objects.filter(deadline__isnull=False).order_by("table__code")
    for code in list(running.values_list("table__code", flat=True).distinct()):
        with adjusting(code) as table:
            for seat in table.seated:
                if seat.waiting_since is not None and seat.deadline is not None:
                    seat.bank += clocks.charged(max(since, seat.waiting_since), until, seat.holidays())
