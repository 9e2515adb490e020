from datetime import UTC, datetime, time

import pytest
from django.test import Client
from py_vapid import Vapid

from games.apps.notices import devices, jobs, push
from games.apps.notices.models import Device, Kind, Preferences
from games.apps.notices.services import notify, retract
from games.infra.messages import Verbatim
from tests.apps.notices.conftest import ON

pytestmark = pytest.mark.usefixtures("clock")

OFF = "/settings/notices/push/off/"


def turn(user, table="one", **options):
    notify(
        user,
        Kind.TURN,
        Verbatim(f"<Zoë> waits at {table}."),
        f"/tables/{table}/",
        key=f"turn:{table}",
        **options,
    )


@pytest.mark.parametrize(("endpoint", "known"), [
    ("https://fcm.googleapis.com/fcm/send/abc:def", True),
    ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
    ("https://web.push.apple.com/abc", True),
    ("https://wns2-par02p.notify.windows.com/w/?token=abc%2b", True),
    ("http://fcm.googleapis.com/abc", False),
    ("https://fcm.googleapis.com:8443/abc", False),
    ("https://fcm.googleapis.com.example.org/abc", False),
    ("https://fcm.googleapis.com@example.org/abc", False),
    ("https://example.org\\@fcm.googleapis.com/abc", False),
    ("https://example.org/fcm.googleapis.com", False),
    ("https://example.org#.push.apple.com", False),
    ("https://notpush.apple.com/abc", False),
    ("https://storage.googleapis.com/abc", False),
    ("https://fcm.google\napis.com/abc", False),
    ("https://localhost/abc", False),
    ("https://[/abc", False),
    ("", False),
])  # fmt: skip
def test_only_the_browsers_push_services_are_known(endpoint, known):
    assert push.is_push_service(endpoint) is known


def test_a_push_is_encrypted_signed_and_sent_once_even_if_read(ada, client, phone, clock, wait):
    clock.move_to(datetime(2026, 12, 30, 10, tzinfo=UTC))
    turn(ada, deadline=datetime(2027, 1, 1, 10, tzinfo=UTC))
    client.get("/inbox/")
    wait()
    jobs.DISPATCH.run(str(ada.pk))
    jobs.PUSH.run(str(ada.devices.get().pk))
    body = "<Zoë> waits at one.\nDeadline: Fri 1 Jan, 11:00 CET"
    assert phone.messages == [{"title": "Your turn", "body": body, "url": "/tables/one/"}]
    headers = phone.requests[0].headers
    assert headers["TTL"] == "86400"
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].split("k=")[-1] in client.get("/settings/notices/").text


def test_the_longest_push_fits_in_four_kilobytes(ada, phone, wait):
    for _ in range(5):
        notify(ada, Kind.LEAGUE, Verbatim("🚀" * 3000), "/")
    wait()
    assert int(phone.requests[0].headers["Content-Length"]) <= 4096


def test_quiet_hours_end_in_one_push_of_what_still_holds(ada, phone, clock, wait):
    clock.move_to(datetime(2027, 3, 27, 22, tzinfo=UTC))
    Preferences.objects.create(user=ada, quiet_from=time(22), quiet_until=time(7), no_push=[Kind.RESULT])
    for table in ("one", "two", "three"):
        turn(ada, table)
    notify(ada, Kind.RESULT, Verbatim("You won."), "/")
    wait(hours=6, minutes=59)
    retract(ada, "turn:two")
    assert phone.messages == []
    wait(minutes=1)
    assert [(each["title"], each["url"]) for each in phone.messages] == [("Your turn in 2 games", "/inbox/")]


def test_a_suspended_account_gets_no_push(ada, phone, wait):
    ada.is_active = False
    ada.save()
    turn(ada)
    wait()
    assert phone.requests == []


@pytest.mark.parametrize(("status", "devices_left"), [(404, 0), (410, 0), (403, 1), (307, 1)])
def test_a_refusal_is_final_and_a_redirect_is_not_followed(ada, phone, wait, status, devices_left):
    phone.status = status
    turn(ada)
    wait(hours=1)
    assert [request.path for request in phone.requests] == ["/phone"]
    assert ada.devices.count() == devices_left


@pytest.mark.parametrize(("status", "hours", "pushes"), [(406, 1, 1), (429, 1, 1), (503, 1, 1), (503, 24, 0)])
def test_an_unavailable_service_is_tried_again_for_a_day(ada, phone, wait, status, hours, pushes):
    phone.status = status
    turn(ada)
    wait()
    assert len(phone.requests) == 1
    phone.status = 201
    wait(hours=hours)
    assert len(phone.messages) == pushes


def test_a_service_that_is_no_longer_known_gets_nothing(ada, phone, wait, monkeypatch):
    monkeypatch.setattr(push, "is_push_service", lambda endpoint: False)
    turn(ada)
    wait()
    assert (phone.requests, ada.devices.count()) == ([], 0)


@pytest.mark.parametrize(
    ("field", "value"),
    [("endpoint", "https://example.org/"), ("p256dh", "B" * 87), ("p256dh", "é"), ("auth", "short")],
)
def test_a_bad_subscription_is_refused(ada, client, push_service, field, value):
    client.force_login(ada)
    response = client.post(ON, push_service.subscription() | {field: value})
    assert (response.status_code, list(response.json()), Device.objects.count()) == (400, [field], 0)


@pytest.mark.parametrize(
    ("path", "fields", "left"), [(OFF, {}, 1), ("/accounts/logout/", {}, 1), (OFF, {"everywhere": ""}, 0)]
)
def test_turning_push_off(ada, client, phone, path, fields, left):
    ada.devices.create(**phone.subscription("laptop"))
    client.post(path, fields)
    assert [device.endpoint for device in ada.devices.all()] == [f"{phone.origin}/laptop"] * left


def test_a_browser_belongs_to_its_latest_user(ada, ben, phone):
    other = Client()
    other.force_login(ben)
    other.post(ON, phone.subscription())
    assert Device.objects.get().user == ben


def test_one_device_too_many_replaces_the_oldest(ada, client, push_service):
    old = [ada.devices.create(**push_service.subscription(number)) for number in range(devices.MAX_DEVICES)]
    client.force_login(ada)
    client.post(ON, push_service.subscription())
    assert ada.devices.count() == devices.MAX_DEVICES
    assert old[0] not in ada.devices.all()


def test_the_key_is_kept_unless_the_host_gives_one(settings):
    def after_a_restart():
        push._vapid.cache_clear()
        return push.public_key()

    kept = after_a_restart()
    settings.VAPID_KEY = "k" * 43
    assert after_a_restart() == after_a_restart() != kept
    settings.VAPID_KEY = ""
    assert after_a_restart() == kept
