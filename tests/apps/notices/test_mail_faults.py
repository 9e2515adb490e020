"""What becomes of mail that cannot go out as it is."""

import logging
from datetime import UTC, datetime, time, timedelta

import pytest
from django.core.mail import send_mail
from django.utils import timezone

from games.apps.notices import jobs
from games.apps.notices.models import Kind, Preferences, QueuedMail
from games.infra.jobs import heartbeat
from games.infra.jobs.registry import Lane
from games.infra.jobs.running import run_all_due
from tests.apps.notices.conftest import tell
from tests.mailers import queue_mail

pytestmark = pytest.mark.usefixtures("clock")

ADA = "ada@example.org"


def hello(address=ADA):
    send_mail("Hello", "Hello.", None, [address])


@pytest.mark.parametrize(("command", "reply"), [
    (ADA, "530 5.7.0 Authentication required"),
    (ADA, "535 5.7.8 Bad credentials"),
    (ADA, "554 5.7.1 Relay access denied"),
    (ADA, "550 relay not permitted"),
    (ADA, "550 Sender verify failed"),
    (ADA, "550 5.1.0 Sender address rejected: User unknown"),
    (ADA, "553 5.1.8 Domain of sender does not exist"),
    (ADA, "553 sorry, not in my list of allowed rcpthosts (#5.7.1)"),
    (ADA, "504 5.5.2 Helo command rejected"),
    ("MAIL", "530 5.7.0 Must issue a STARTTLS command first"),
    ("DATA", "554 Message rejected: Email address is not verified"),
    ("DATA", "550 5.4.5 Daily sending quota exceeded"),
])  # fmt: skip
def test_mail_waits_while_the_hosts_set_up_is_at_fault(smtp, wait, caplog, command, reply):
    smtp.replies = {command: reply}
    hello()
    wait(days=2)
    assert reply in caplog.text
    smtp.replies = {}
    wait(minutes=30)
    assert smtp.recipients == [ADA]


@pytest.mark.parametrize(("command", "reply"), [
    ("relay@example.org", "550 <relay@example.org> is unknown"),
    ("relay@example.org", "550 5.1.1 <relay@example.org>: User unknown in relay recipient table"),
    ("relay@example.org", "552 5.2.2 Mailbox over its limit"),
    ("DATA", "552 5.3.4 Too big"),
])  # fmt: skip
def test_hopeless_mail_is_dropped_and_logged_without_its_address(smtp, wait, caplog, command, reply):
    smtp.replies = {command: reply}
    hello("relay@example.org")
    wait()
    assert not QueuedMail.objects.exists()
    (line,) = [record.getMessage() for record in caplog.records if record.name.startswith("games.")]
    assert reply[:3] in line
    assert "@" not in line


def test_a_long_queue_logs_its_fault_once(smtp, wait, caplog):
    smtp.replies = {"MAIL": "530 5.7.0 Authentication required"}
    for _ in range(5):
        hello()
    with caplog.at_level(logging.WARNING):
        wait()
    assert (caplog.text.count("Authentication required"), QueuedMail.objects.count()) == (1, 5)


def test_a_server_that_lacks_what_the_host_asks_for_is_named_in_the_log(smtp, wait, settings, caplog):
    queue_mail(settings, f"smtp+tls://127.0.0.1:{smtp.port}")
    hello()
    wait()
    assert "STARTTLS" in caplog.text
    assert QueuedMail.objects.count() == 1


def test_waiting_mail_goes_at_a_restart(smtp, wait, clock):
    smtp.replies = {ADA: "554 5.7.1 Relay access denied"}
    heartbeat.record()
    hello()
    wait(seconds=5)
    smtp.replies = {}
    heartbeat.record(starting=True)
    wait()
    assert smtp.recipients == [ADA]


def test_mail_waits_for_a_usable_sender_and_then_names_it(smtp, wait, settings, caplog):
    settings.DEFAULT_FROM_EMAIL = "Orbit Club, Berlin <orbit@example.org>"
    hello()
    wait(hours=1)
    assert "EMAIL_FROM" in caplog.text
    settings.DEFAULT_FROM_EMAIL = '"Orbit Club, Köln" <club@example.org>'
    wait(minutes=1)
    (mail,) = smtp.mails
    assert (mail.sender, mail.get_all("From")) == ("club@example.org", [settings.DEFAULT_FROM_EMAIL])


@pytest.mark.parametrize(
    ("domain", "encoded"),
    [("faß.example", "xn--fa-hia.example"), ("Bücher.example", "xn--bcher-kva.example")],
)
def test_a_domain_is_not_turned_into_another(smtp, wait, settings, domain, encoded):
    settings.DEFAULT_FROM_EMAIL = f"Orbit <orbit@{domain}>"
    hello(f"ada@{domain}")
    wait()
    (mail,) = smtp.mails
    assert mail.recipients == [mail["To"]] == [f"ada@{encoded}"]
    assert (mail.sender, mail["From"]) == (f"orbit@{encoded}", f"Orbit <orbit@{encoded}>")


def test_one_click_is_not_offered_without_https(ada, smtp, wait):
    tell(ada)
    wait(minutes=1)
    assert smtp.mails[0]["List-Unsubscribe"].strip().startswith("<http://")
    assert smtp.mails[0]["List-Unsubscribe-Post"] is None


def test_a_public_site_without_a_mail_server_prints_no_link(
    ada, smtp, wait, settings, capsys, caplog, client
):
    tell(ada)
    send_mail("Reset", "/accounts/password/reset/key/secret/", None, [ADA])
    settings.SITE_URL = "https://orbit.example.org"
    queue_mail(settings)
    wait(minutes=1)
    printed = "".join(capsys.readouterr()) + caplog.text
    assert "/key/" not in printed
    assert "/unsubscribe/" not in printed
    assert "EMAIL_URL is not set" in printed
    client.force_login(ada)
    assert "This site sends no mail" in client.get("/settings/notices/").text


def test_account_mail_and_deadlines_overtake_a_mailing(make_reader, ada, smtp, wait, clock):
    for name in ("one", "two", "three"):
        tell(make_reader(name), Kind.LEAGUE)
    tell(ada, deadline=timezone.now() + timedelta(days=1))
    smtp.stop()
    wait(minutes=1)
    clock.shift(1)
    hello("reset@example.org")
    smtp.start()
    wait()
    assert smtp.recipients == [
        "reset@example.org",
        ADA,
        *(f"{n}@example.org" for n in ("one", "two", "three")),
    ]


def test_a_letter_that_breaks_the_sender_holds_up_no_other(ada, smtp, wait):
    QueuedMail.objects.create(recipient=ADA, notice_ids=["no number"])
    hello("ben@example.org")
    wait()
    assert smtp.recipients == ["ben@example.org"]


def test_mail_that_is_written_again_every_morning_is_given_up_too(ada, smtp, wait, clock):
    clock.move_to(datetime(2027, 1, 10, 12, tzinfo=UTC))
    Preferences.objects.create(user=ada, quiet_from=time(22), quiet_until=time(7))
    smtp.replies = {ADA: "452 Mailbox full"}
    tell(ada, Kind.RESULT)
    for _ in range(2 * 8):
        wait(hours=12)
        jobs.PRUNE.run("")
    assert not QueuedMail.objects.exists()
    assert not ada.notices.get().mail_owed


def test_mail_does_not_wait_for_pushes(ada, smtp, phone, clock):
    tell(ada)
    run_all_due([Lane.NOTICES])
    clock.shift(60)
    run_all_due([Lane.NOTICES, Lane.MAIL])
    assert (len(smtp.mails), phone.messages) == (1, [])
    run_all_due([Lane.PUSH])
    assert len(phone.messages) == 1
