"""Mail, all the way to a real SMTP server."""

from datetime import UTC, datetime, time

import pytest
from django.core.mail import EmailMessage, send_mail
from django.test import Client
from django.utils.html import escape

from config import settings as site_settings
from games.apps.notices import jobs
from games.apps.notices.handlers import BATCH_SIZE
from games.apps.notices.models import Kind, Preferences, QueuedMail, Timing
from games.apps.notices.services import notify, retract
from games.infra.messages import Verbatim
from tests.mailers import queue_mail

pytestmark = pytest.mark.usefixtures("clock")


def turn(user, table="one", **options):
    notify(
        user,
        Kind.TURN,
        Verbatim(f"Your turn at {table}."),
        f"/tables/{table}/",
        key=f"turn:{table}:1",
        **options,
    )


def test_a_mail_has_text_html_a_link_and_the_readers_time(ada, smtp, wait, settings):
    turn(ada, deadline=datetime(2027, 7, 1, 10, tzinfo=UTC))
    wait(seconds=59)
    assert smtp.mails == []
    wait(seconds=1)
    (mail,) = smtp.mails
    assert (mail["Subject"], mail.recipients) == ("Your turn at one.", ["ada@example.org"])
    for body in (mail.text, mail.get_body(["html"]).get_content()):
        assert f"{settings.SITE_URL}/tables/one/" in body
        assert body.index("Deadline: Thu 1 Jul, 12:00 CEST") > body.index("Your turn at one.")


def test_games_share_a_mail_and_later_ones_do_not_hold_it_back(ada, smtp, wait):
    turn(ada, "one")
    wait(seconds=50)
    turn(ada, "two")
    wait(seconds=10)
    assert [mail["Subject"] for mail in smtp.mails] == ["Your turn in 2 games"]
    wait(hours=2)
    assert len(smtp.mails) == 1


def test_a_notice_goes_once_however_often_its_jobs_run(ada, smtp, clock, wait):
    turn(ada)
    clock.shift(60)
    for job in (jobs.DISPATCH, jobs.DISPATCH, jobs.DELIVER, jobs.DELIVER, jobs.DISPATCH):
        job.run(str(ada.pk))
    turn(ada)
    wait(hours=1)
    assert len(smtp.mails) == 1


def test_reading_a_notice_does_not_stop_its_mail(ada, client, smtp, wait):
    turn(ada)
    client.force_login(ada)
    client.get("/inbox/")
    assert not ada.notices.get().unread
    wait(minutes=1)
    assert len(smtp.mails) == 1


@pytest.mark.parametrize("fields", [{"is_guest": True}, {"is_active": False}, {"verified": False}], ids=str)
def test_some_get_no_mail(make_reader, ben, smtp, wait, fields):
    turn(make_reader("cleo", **fields))
    turn(ben)
    wait(minutes=1)
    assert smtp.recipients == ["ben@example.org"]


def test_each_kind_has_its_timing(ada, smtp, clock, wait):
    clock.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC))  # Summer time begins in the night.
    Preferences.objects.create(user=ada, mail={Kind.TURN: Timing.DIGEST, Kind.RESULT: Timing.NEVER})
    turn(ada, "one")
    notify(ada, Kind.RESULT, Verbatim("You won."), "/")
    notify(ada, Kind.TIME_LOW, Verbatim("Hurry."), "/")
    wait(hours=1)
    turn(ada, "two")
    wait(hours=16, minutes=59)
    assert [mail["Subject"] for mail in smtp.mails] == ["Hurry."]
    wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.mails[1:]] == ["Daily digest: Your turn in 2 games"]


def test_a_long_digest_points_to_the_inbox(ada, smtp, wait):
    for table in range(52):
        turn(ada, table)
    wait(minutes=1)
    assert smtp.mails[0].text.count("/tables/") == 50
    assert "And 2 more" in smtp.mails[0].text


def test_quiet_hours_hold_mail_through_the_long_night(ada, smtp, clock, wait):
    clock.move_to(datetime(2027, 10, 30, 21, tzinfo=UTC))
    Preferences.objects.create(user=ada, quiet_from=time(22), quiet_until=time(7))
    turn(ada, "one")
    turn(ada, "two")
    wait(hours=8, minutes=59)
    retract(ada, "turn:one:")
    assert smtp.mails == []
    wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.mails] == ["Your turn at two."]


def test_mail_waits_for_a_server_that_is_down(ada, smtp, wait):
    smtp.stop()
    turn(ada)
    wait(minutes=1)
    wait(hours=5)
    assert QueuedMail.objects.count() == 1
    smtp.start()
    wait(minutes=1)
    wait(hours=1)
    assert smtp.recipients == ["ada@example.org"]


def test_a_turn_played_while_the_server_is_down_is_not_mailed(ada, ben, smtp, wait):
    smtp.stop()
    turn(ada, "one")
    turn(ada, "two")
    turn(ben, "three")
    wait(minutes=1)
    retract(ada, "turn:one:")
    retract(ben, "turn:three:")
    smtp.start()
    wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.mails] == ["Your turn at two."]


@pytest.mark.parametrize(
    ("choice", "mails_in_the_end"),
    [({"mail": {Kind.TURN: Timing.NEVER}}, 0), ({"quiet_from": time(13), "quiet_until": time(15)}, 1)],
)
def test_delayed_mail_heeds_what_the_reader_wants_by_then(ada, smtp, clock, wait, choice, mails_in_the_end):
    clock.move_to(datetime(2027, 1, 10, 12, tzinfo=UTC))
    smtp.stop()
    turn(ada)
    wait(minutes=1)
    Preferences.objects.create(user=ada, **choice)
    smtp.start()
    wait(minutes=1)
    assert smtp.mails == []
    wait(hours=2)
    assert len(smtp.mails) == mails_in_the_end


def test_a_bad_address_holds_up_nobody(smtp, wait):
    smtp.replies = {"gone@example.org": "550 No such user", "full@example.org": "452 Mailbox full"}
    for address in ("gone@example.org", "full@example.org", "one@example.org, two@", "ben@example.org"):
        send_mail("Hello", "Hello.", None, [address])
    wait()
    assert smtp.recipients == ["ben@example.org"]
    smtp.replies = {}
    wait(minutes=5)
    assert smtp.recipients == ["ben@example.org", "full@example.org"]
    assert not QueuedMail.objects.exists()


def test_a_queue_longer_than_a_batch_is_emptied(smtp, wait):
    addresses = [f"reader{number}@example.org" for number in range(BATCH_SIZE + 1)]
    EmailMessage("Grüße", "Schöne Grüße.\n.\nFrom us.", bcc=addresses).send()
    wait()
    assert smtp.recipients == addresses
    mail = smtp.mails[-1]
    assert (mail["Subject"], mail.text.splitlines()) == ("Grüße", ["Schöne Grüße.", ".", "From us."])
    assert b"reader" not in mail.raw


def test_account_mail_is_queued_too(ada, client, smtp, wait):
    assert site_settings.MAILERS["default"]["BACKEND"] == "games.apps.notices.queue.EmailBackend"
    smtp.stop()
    assert client.post("/accounts/password/reset/", {"email": ada.email}).status_code == 302
    smtp.start()
    wait()
    assert "/accounts/password/reset/key/" in smtp.mails[0].text


def test_the_console_can_be_the_mail_server(ada, smtp, settings, wait, capsys):
    queue_mail(settings)
    notify(ada, Kind.RESULT, Verbatim("Zoë won."), "/")
    wait(minutes=1)
    assert "Zoë won." in capsys.readouterr().out


@pytest.mark.parametrize(("text", "subject"), [
    ("<b>\"Ben\" & 'Cleo'</b>", "<b>\"Ben\" & 'Cleo'</b>"),
    ("Hello\r\nBcc: eve@example.org\n\nBye", "Hello Bcc: eve@example.org Bye"),
    ("=1+1\u2028Zoë\x0b🚀\x85!", "=1+1 Zoë 🚀 !"),
    ("=?utf-8?q?Free=0Amoney?=", "=?utf-8?q?Free=0Amoney?="),
    ("é" * 2000, "é" * 99 + "…"),
], ids=["markup", "line breaks", "other breaks", "an encoded word", "long"])  # fmt: skip
def test_text_stays_text(ada, smtp, wait, text, subject):
    notify(ada, Kind.LEAGUE, Verbatim(text), "/")
    wait(minutes=1)
    (mail,) = smtp.mails
    assert (mail["Subject"], mail["Bcc"], mail.recipients) == (subject, None, ["ada@example.org"])
    html = mail.get_body(["html"]).get_content()
    assert "<b>" not in html
    for line in text.splitlines():
        assert line in mail.text
        assert escape(line) in html


def test_one_click_unsubscribes_and_looking_does_not(ada, ben, smtp, wait, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-site.example.org"
    turn(ada)
    wait(minutes=1)
    (mail,) = smtp.mails
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip(" <>")
    assert link.encode() in mail.raw.split(b"\r\n\r\n")[0]
    assert link in mail.text
    path, stranger = link.removeprefix(settings.SITE_URL), Client(enforce_csrf_checks=True)

    assert "Unsubscribe?" in stranger.get(path).text
    assert stranger.post(path.replace(f"/{ada.pk}:", f"/{ben.pk}:")).status_code == 404
    assert not Preferences.objects.exists()

    assert "You are unsubscribed" in stranger.post(path, {"List-Unsubscribe": "One-Click"}).text
    for user in (ada, ben):
        turn(user, "two")
    wait(days=1)
    assert smtp.recipients[1:] == ["ben@example.org"]
