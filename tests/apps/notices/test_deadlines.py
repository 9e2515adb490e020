"""A warning arrives while it is of use, and a notice names the deadline that holds."""

from datetime import datetime, time, timedelta
from random import Random

import pytest

from accounts.models import User
from games.apps.notices.models import Kind, Notice, Preferences, Timing
from games.apps.notices.services import set_deadline, time_to_warn
from games.apps.notices.timing import mail_time, outside_quiet_hours, push_time
from games.infra.jobs.models import Task
from tests.apps.notices.conftest import tell

pytestmark = pytest.mark.usefixtures("clock")


def berlin(text):
    return datetime.fromisoformat(f"2027-01-{text}+01:00")


@pytest.fixture
def sleeper(ada):
    Preferences.objects.create(user=ada, quiet_from=time(22), quiet_until=time(7))
    return ada


@pytest.mark.parametrize(("at", "deadline", "made"), [
    pytest.param("10 15:00", "10 21:00", "10 15:00", id="by day"),
    pytest.param("10 23:00", "11 05:00", "10 21:30", id="the clock runs out at night"),
    pytest.param("11 01:10", "11 07:10", "10 21:30", id="minutes would be left in the morning"),
    pytest.param("11 04:00", "11 10:00", "11 04:00", id="the morning is early enough"),
    pytest.param("10 21:59:30", "11 04:00", "10 21:30", id="its mail would gather into the night"),
])  # fmt: skip
def test_a_warning_is_made_before_quiet_hours_that_end_too_late(sleeper, at, deadline, made):
    assert time_to_warn(sleeper, berlin(at), berlin(deadline)) == berlin(made)


def test_whatever_the_settings_a_warning_leaves_time_to_act():
    rng = Random(1)
    for _ in range(500):
        start, end, digest = (time(hour, rng.choice([0, 30])) for hour in rng.sample(range(24), 3))
        user = User(time_zone=rng.choice(["UTC", "Europe/Berlin", "Australia/Lord_Howe"]))
        mail = {Kind.TIME_LOW: rng.choice([Timing.AT_ONCE, Timing.DIGEST])}
        preferences = Preferences(user=user, mail=mail, digest_at=digest, quiet_from=start, quiet_until=end)
        at = berlin("10 00:00") + timedelta(minutes=rng.randrange(365 * 24 * 60))
        deadline = at + timedelta(hours=rng.randint(1, 24))
        made = time_to_warn(user, at, deadline)
        assert at - timedelta(hours=25) < made <= at
        notice = Notice(kind=Kind.TIME_LOW, created_at=made, deadline=deadline)
        for goes in (mail_time(notice, preferences, made), push_time(notice, preferences, made)):
            assert goes <= deadline - timedelta(minutes=30)
            leaves_a_gap = (start.hour - end.hour) % 24 > 1
            assert outside_quiet_hours(preferences, goes) == goes or not leaves_a_gap


@pytest.mark.parametrize(("kind", "deadline", "sent"), [
    (Kind.TIME_LOW, "11 05:00", 1),
    (Kind.TIME_LOW, "11 07:10", 1),
    (Kind.TURN, "11 05:00", 1),
    (Kind.TIME_LOW, "11 12:00", 0),
    (Kind.LEAGUE, "11 05:00", 0),
])  # fmt: skip
def test_only_a_warning_that_cannot_wait_breaks_quiet_hours(
    sleeper, smtp, phone, clock, wait, kind, deadline, sent
):
    clock.move_to(berlin("10 23:00"))
    tell(sleeper, Kind.RESULT, "other")
    tell(sleeper, kind, deadline=berlin(deadline))
    wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.mails] == [f"{kind} at one"] * sent
    assert [message["url"] for message in phone.messages] == ["/tables/one/"] * sent


@pytest.mark.parametrize(("deadline", "subjects"), [("11 06:00", ["time-low at one"]), ("11 14:00", [])])
def test_a_warning_leaves_a_digest_that_comes_too_late(ada, smtp, clock, wait, deadline, subjects):
    clock.move_to(berlin("10 18:00"))
    Preferences.objects.create(user=ada, mail={Kind.TIME_LOW: Timing.DIGEST})
    tell(ada, Kind.TIME_LOW, deadline=berlin(deadline))
    wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.mails] == subjects


@pytest.mark.parametrize("change", ["time zone", "quiet hours", "deadline"])
def test_a_held_warning_goes_when_it_can_wait_no_longer(sleeper, smtp, phone, client, clock, wait, change):
    clock.move_to(berlin("11 04:00"))
    tell(sleeper, Kind.TIME_LOW, deadline=berlin("11 10:00"))
    wait(minutes=5)
    assert smtp.mails == phone.messages == []
    if change == "time zone":
        client.post("/settings/", {"time_zone": "America/New_York"})
    elif change == "quiet hours":
        client.post(
            "/settings/notices/", {"digest_at": "08:00", "quiet_from": "22:00", "quiet_until": "11:00"}
        )
    else:
        set_deadline(sleeper, "time-low:", berlin("11 06:00"))
    wait()
    assert len(smtp.mails) == len(phone.messages) == 1


def test_a_ready_game_is_pushed_silently_in_quiet_hours(sleeper, phone, clock, wait):
    for table, moment in [("day", "10 21:00"), ("night", "10 23:00")]:
        clock.move_to(berlin(moment))
        tell(sleeper, Kind.READY, table, deadline=berlin(moment) + timedelta(minutes=1))
        wait()
    assert [message.get("silent") for message in phone.messages] == [None, True]


@pytest.mark.parametrize(("deadline", "named"), [(berlin("12 09:00"), ["Tue 12 Jan, 09:00 CET"]), (None, [])])
def test_queued_mail_and_the_inbox_follow_the_deadline(ada, smtp, client, clock, wait, deadline, named):
    clock.move_to(berlin("10 12:00"))
    smtp.stop()
    tell(ada, deadline=berlin("20 09:00"))
    wait(minutes=1)
    set_deadline(ada, "turn:", deadline)
    smtp.start()
    wait(minutes=1)
    client.force_login(ada)
    (mail,) = smtp.mails
    for text in (mail.text, client.get("/inbox/").text):
        assert [part[:21] for part in text.split("Deadline: ")[1:]] == named


def test_an_unchanged_deadline_makes_no_work(ada, wait):
    tell(ada, deadline=berlin("20 09:00"))
    tell(ada, Kind.LEAGUE)
    wait()
    set_deadline(ada, "turn:", berlin("20 09:00"))
    assert not Task.objects.filter(job="notices.dispatch").exists()


def test_mail_names_its_time_zone(make_reader, smtp, wait):
    tell(make_reader("cleo", time_zone="America/Sao_Paulo"))
    wait(minutes=1)
    (mail,) = smtp.mails
    for body in (mail.text, mail.get_body(["html"]).get_content()):
        assert "America/Sao_Paulo" in body
