"""Keeping the seats in step with the game: whose turn it is, their clocks, and the work that follows.

Everything here runs under the table's lock.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.utils import timezone

from games import statements
from games.due.registry import JOBS
from games.engine.match import Match, Result
from games.live import broadcast
from games.notices.models import Kind
from games.notices.services import withdraw
from games.tables import clocks, topics
from games.tables.clocks import Pace
from games.tables.models import Seat, Table

NOTICE_DELAY = timedelta(minutes=3)  # Who moves sooner than this was there anyway.
BOT_ACCOUNT_DELAY = timedelta(minutes=20)  # An account that the site plays takes its time, like a person.

CLOCK_FIELDS = ["waiting_since", "turn", "paid_turn", "bank", "deadline", "alerts", "stand_in"]


class Alert(NamedTuple):
    kind: Kind
    at: datetime | None  # None if this turn has no such alert.


def hand_on(table: Table, match: Match, *, seen: bool) -> tuple[set[int], set[int]]:
    """Bring the seats up to date. Returns those that are newly asked to decide, and those that are done."""
    now, to_move = timezone.now(), match.to_move
    began, ended = set(), set()
    for seat in table.seated:
        turn = match.game.turn(match.state, seat.number) if seat.number in to_move else None
        if seat.to_move and turn != seat.turn:
            if not (seat.proposes or seat.autopilot):  # To play on is to decline.
                drop_proposals(table)
            _stop(seat, now)
            ended.add(seat.number)
        if turn is not None and not seat.to_move:
            seat.waiting_since, seat.turn = now, turn
            set_deadline(seat)
            began.add(seat.number)
        if seat.number in began | ended:
            statements.update(seat, *CLOCK_FIELDS)
    if began or ended:
        plan_watch(table)
        broadcast.nudge_homes(table.user_ids)
    plan_bots(table, now, seen=seen)
    return began, ended


def _stop(seat: Seat, now: datetime) -> None:
    table = seat.table
    if table.pace != Pace.NONE:
        seat.bank = time_left(seat, now)
        if seat.stand_in:
            seat.bank += table.restart_hours * clocks.HOUR  # It is empty, unless time was added since.
        elif seat.paid_turn != seat.turn:  # Once a turn, however often it is confirmed and undone.
            seat.bank = max(seat.bank, min(seat.bank + table.per_turn, table.cap))
    withdraw_alerts(seat)
    seat.waiting_since = seat.deadline = None
    seat.paid_turn, seat.stand_in, seat.alerts = seat.turn, False, 0


def time_left(seat: Seat, now: datetime) -> timedelta:
    if seat.waiting_since is None or seat.deadline is None:
        return seat.bank
    return max(seat.bank - clocks.charged(seat.waiting_since, now, seat.holidays()), clocks.ZERO)


def set_deadline(seat: Seat) -> None:
    table = seat.table
    if seat.waiting_since is None or seat.autopilot or table.paused or table.pace == Pace.NONE:
        seat.deadline = None
    else:
        seat.deadline = clocks.runs_out(seat.waiting_since, seat.bank, seat.holidays())


def alerts_of(seat: Seat) -> list[Alert]:
    """What the seat's player is told in this turn, in order. `seat.alerts` of them are dealt with."""
    table = seat.table
    if seat.waiting_since is None or seat.autopilot or table.pace == Pace.LIVE:
        return []
    keeps_others_waiting = len(table.user_ids) > 1
    alerts = [Alert(Kind.TURN, seat.waiting_since + NOTICE_DELAY if keeps_others_waiting else None)]
    if seat.deadline is not None:
        holidays = seat.holidays()
        for hours in (table.warning_hours, table.last_warning_hours):
            spent = seat.bank - hours * clocks.HOUR
            warns = hours and spent > clocks.ZERO
            at = clocks.runs_out(seat.waiting_since, spent, holidays) if warns else None
            alerts.append(Alert(Kind.TIME_LOW, at))
    return alerts


def alert_key(seat: Seat) -> str:
    return f"turn:{seat.pk}:"


def withdraw_alerts(seat: Seat) -> None:
    if seat.alerts and seat.user is not None:
        withdraw(seat.user, alert_key(seat))


def plan_watch(table: Table) -> None:
    """Have the table looked at when its next alert or deadline is due."""
    times = [seat.deadline for seat in table.seated]
    times += [alert.at for seat in table.seated for alert in alerts_of(seat)[seat.alerts :]]
    if due := [time for time in times if time is not None]:
        JOBS["tables.watch"].schedule(table.code, min(due))


def bot_is_due(seat: Seat) -> datetime | None:
    """From when the seat's autopilot may move, if it is to."""
    if seat.waiting_since is None or not seat.autopilot:
        return None
    leisurely = (
        seat.user is not None and seat.user.bot and not seat.forfeited and seat.table.pace != Pace.LIVE
    )
    return seat.waiting_since + BOT_ACCOUNT_DELAY if leisurely else seat.waiting_since


def plan_bots(table: Table, now: datetime, *, seen: bool) -> None:
    if due := [time for seat in table.seated if (time := bot_is_due(seat))]:
        watched = seen and not table.rules.simultaneous and not all(seat.autopilot for seat in table.seated)
        pause = timedelta(seconds=settings.BOT_PACE if watched else 0)
        JOBS["tables.bots"].schedule(table.code, max(min(due), now + pause))


def drop_proposals(table: Table) -> None:
    for seat in table.seated:
        if seat.proposes:
            seat.proposes = ""
            seat.save(update_fields=["proposes"])


def give_up(seat: Seat) -> None:
    withdraw_alerts(seat)
    drop_proposals(seat.table)  # They were made to other players than are left.
    seat.forfeited, seat.active, seat.deadline = True, False, None
    seat.save()
    broadcast.nudge_homes(seat.table.user_ids)


def finish(table: Table, result: Result) -> None:
    table.status, table.finished_at = Table.Status.FINISHED, timezone.now()
    table.result = msgspec.to_builtins(result)
    table.save(update_fields=["status", "finished_at", "result"])
    for seat in table.seated:
        seat.active, seat.proposes, seat.finished_at = False, "", table.finished_at
        seat.score = result.scores[seat.number]
        seat.place = result.places[seat.number] if result.places else None
        seat.save(update_fields=["active", "proposes", "finished_at", "score", "place"])
    JOBS["tables.watch"].cancel(table.code)
    topics.table_finished.announce(table.pk)
    if table.public:
        broadcast.nudge_lobby()
