from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from accounts.models import User
from games.apps.notices.models import Preferences
from games.apps.notices.timing import next_time, outside_quiet_hours


def utc(text):
    return datetime.fromisoformat(f"2027-{text}Z")


# Berlin's clocks go from 02:00 to 03:00 on 28 March 2027, and from 03:00 to 02:00 on 31 October.
@pytest.mark.parametrize(("start", "end", "moment", "goes_at"), [
    pytest.param("22:00", "07:00", "01-10 20:59", "01-10 20:59", id="just before"),
    pytest.param("22:00", "07:00", "01-10 21:00", "01-11 06:00", id="at the start"),
    pytest.param("22:00", "07:00", "01-11 01:00", "01-11 06:00", id="after midnight"),
    pytest.param("22:00", "07:00", "01-11 06:00", "01-11 06:00", id="at the end"),
    pytest.param("09:00", "17:00", "01-11 10:00", "01-11 16:00", id="by day"),
    pytest.param("09:00", "17:00", "01-11 22:00", "01-11 22:00", id="by day, so not at night"),
    pytest.param("22:00", "07:00", "03-27 22:00", "03-28 05:00", id="the short night"),
    pytest.param("22:00", "07:00", "10-30 22:00", "10-31 06:00", id="the long night"),
    pytest.param("22:00", "02:30", "03-27 22:00", "03-28 01:00", id="an end that clocks skip"),
    pytest.param("22:00", "02:30", "10-31 00:10", "10-31 00:30", id="an end that comes twice, first"),
    pytest.param("22:00", "02:30", "10-31 01:10", "10-31 01:30", id="an end that comes twice, second"),
])  # fmt: skip
def test_quiet_hours_follow_the_readers_clock(start, end, moment, goes_at):
    preferences = Preferences(
        user=User(time_zone="Europe/Berlin"),
        quiet_from=time.fromisoformat(start),
        quiet_until=time.fromisoformat(end),
    )
    assert outside_quiet_hours(preferences, utc(moment)) == utc(goes_at)


def test_a_digest_hour_that_comes_twice_counts_once():
    berlin = ZoneInfo("Europe/Berlin")
    first = next_time(time(2, 30), utc("10-30 12:00"), berlin)
    assert (first, next_time(time(2, 30), first, berlin)) == (utc("10-31 00:30"), utc("11-01 01:30"))
