"""Holidays, which stop a player's slow clocks, and the yearly allowance that they come from."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.tables.clocks import DAY, HOLIDAY_DAYS, Pace, days_of, midnight
from games.tables.models import Holiday, Table
from games.tables.refusals import Refused
from games.tables.timekeeping import adjusting


def days_left(user: User, year: int) -> int:
    zone = ZoneInfo(user.time_zone)
    taken = {day for span in user.holidays.values_list("starts", "ends") for day in days_of(span, zone)}
    return HOLIDAY_DAYS - sum(day.year == year for day in taken)


@transaction.atomic
def book(user: User, first: date, last: date) -> Holiday:
    """A holiday over these days of the user's time zone. One that includes today begins now."""
    user.lock()
    now, zone = timezone.now(), ZoneInfo(user.time_zone)
    today = now.astimezone(zone).date()
    if first < today:
        raise Refused("A holiday cannot begin in the past.")
    if last < first:
        raise Refused("The last day cannot come before the first.")
    if last > today + 366 * DAY:
        raise Refused("A holiday can be booked at most a year ahead.")
    starts, ends = max(midnight(first, zone), now), midnight(last + DAY, zone)
    if user.holidays.filter(starts__lt=ends, ends__gt=starts).exists():
        raise Refused("You already have a holiday on some of these days.")
    holiday = Holiday.objects.create(user=user, starts=starts, ends=ends)
    for year in range(first.year, last.year + 1):
        if (left := days_left(user, year)) < 0:
            raise Refused(f"That is {-left} more than your {HOLIDAY_DAYS} days for {year}.")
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
