"""Holidays, which stop a player's slow clocks, and the yearly allowance that they come from."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.tables.clocks import DAY, Pace
from games.tables.models import Holiday, Table
from games.tables.refusals import Refused
from games.tables.timekeeping import adjusting

ALLOWANCE = 30  # Days in each calendar year.


def _midnight(user: User, day: date) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(user.time_zone))


def days_of(user: User, starts: datetime, ends: datetime) -> list[date]:
    """The calendar days that a holiday touches. Each costs one, even if it has 23 or 25 hours."""
    zone = ZoneInfo(user.time_zone)
    first, last = starts.astimezone(zone).date(), (ends - timedelta.resolution).astimezone(zone).date()
    return [first + count * DAY for count in range((last - first).days + 1)]


def days_left(user: User, year: int) -> int:
    taken = {day for holiday in user.holidays.all() for day in days_of(user, holiday.starts, holiday.ends)}
    return ALLOWANCE - sum(day.year == year for day in taken)


@transaction.atomic
def book(user: User, first: date, last: date) -> Holiday:
    """A holiday over these days of the user's time zone. One that includes today begins now."""
    User.objects.select_for_update().get(pk=user.pk)
    now = timezone.now()
    today = now.astimezone(ZoneInfo(user.time_zone)).date()
    if first < today:
        raise Refused("A holiday cannot begin in the past.")
    if last < first:
        raise Refused("The last day cannot come before the first.")
    if last > today + 366 * DAY:
        raise Refused("A holiday can be booked at most a year ahead.")
    starts, ends = max(_midnight(user, first), now), _midnight(user, last + DAY)
    if user.holidays.filter(starts__lt=ends, ends__gt=starts).exists():
        raise Refused("You already have a holiday on some of these days.")
    holiday = Holiday.objects.create(user=user, starts=starts, ends=ends)
    for year in range(first.year, last.year + 1):
        if (left := days_left(user, year)) < 0:
            raise Refused(f"That is {-left} more than your {ALLOWANCE} days for {year}.")
    _reset_deadlines(user)
    return holiday


@transaction.atomic
def cut_short(holiday: Holiday) -> None:
    """End a holiday now, or drop one that has not begun. The days not taken go back to the allowance."""
    now = timezone.now()
    if holiday.starts >= now:
        holiday.delete()
    elif holiday.ends > now:
        holiday.ends = now
        holiday.save()
    _reset_deadlines(holiday.user)


def _reset_deadlines(user: User) -> None:
    slow = Table.objects.filter(seats__user=user, seats__active=True, pace=Pace.SLOW)
    for code in slow.order_by("code").values_list("code", flat=True).distinct():
        with adjusting(code):
            pass
