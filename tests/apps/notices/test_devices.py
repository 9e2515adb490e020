"""A device gets pushes while its browser is signed in, and the settings page says whether it does."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import Client

from games.apps.notices import push
from tests.apps.notices.conftest import ON, tell

pytestmark = pytest.mark.usefixtures("clock")

SETTINGS = "/settings/notices/"
NEW_PASSWORD = {"password1": "ion drive 9", "password2": "ion drive 9"}


@pytest.fixture
def laptop(ada, phone):
    browser = Client()
    browser.force_login(ada)
    browser.post(ON, phone.subscription("laptop"))
    return browser


@pytest.fixture
def reached(phone, wait):
    def reached(user):
        phone.requests.clear()
        tell(user, table=user.notices.count())
        wait()
        return sorted(request.path for request in phone.requests)

    return reached


def says_on(browser):
    return "data-registered" in browser.get(SETTINGS).text


def test_a_new_password_ends_the_other_devices(ada, laptop, reached):
    tell(ada, table="owed")
    laptop.post("/accounts/password/change/", {"oldpassword": "correct horse", **NEW_PASSWORD})
    assert ada.devices.count() == 1
    assert reached(ada) == ["/laptop"]
    assert says_on(laptop)


def test_a_reset_ends_every_device(ada, laptop, reached, settings):
    link, stranger = call_command("resetlink", "ada").removeprefix(settings.SITE_URL), Client()
    assert stranger.post(stranger.get(link).url, NEW_PASSWORD).status_code == 302
    assert not ada.devices.exists()
    assert reached(ada) == []


def test_a_password_that_the_host_sets_ends_every_device(ada, laptop, reached):
    ada.set_password("ion drive 9")
    ada.save()
    assert reached(ada) == []


def test_a_device_ends_with_its_session(ada, laptop, reached, client):
    laptop.session.delete()
    assert "other device" not in client.get(SETTINGS).text
    assert reached(ada) == ["/phone"]


def test_a_device_ends_when_its_session_runs_out(ada, reached, clock, settings):
    clock.shift(settings.SESSION_COOKIE_AGE + 1)
    assert reached(ada) == []
    assert not ada.devices.exists()


def test_pushes_stop_for_a_suspension_and_go_on_after_it(ada, reached):
    call_command("suspend", "ada")
    assert reached(ada) == []
    call_command("suspend", "ada", "--restore")
    assert reached(ada) == ["/phone"]


def test_a_guest_who_signs_up_keeps_push_until_signing_out(make_user, phone, reached):
    guest, browser = make_user("guest", is_guest=True), Client()
    browser.force_login(guest)
    browser.post(ON, phone.subscription("tablet"))
    browser.post("/accounts/signup/", {"username": "cleo", **NEW_PASSWORD})
    assert says_on(browser)
    assert reached(guest) == ["/tablet"]
    browser.post("/accounts/logout/")
    assert reached(guest) == []


def test_the_page_says_that_push_has_stopped_while_the_service_rejects_it(ada, client, phone, reached):
    phone.status = 403
    reached(ada)
    assert not says_on(client)
    assert "data-stopped" in client.get(SETTINGS).text
    phone.status = 201
    reached(ada)
    assert says_on(client)


def test_the_page_says_that_push_has_stopped_when_the_key_changes(client, laptop, phone, settings, request):
    request.addfinalizer(push._vapid.cache_clear)
    settings.VAPID_KEY = "k" * 43
    push._vapid.cache_clear()
    assert not says_on(client)
    assert "other device" not in client.get(SETTINGS).text
    client.post(ON, phone.subscription("new"))
    assert says_on(client)


def test_an_expired_subscription_may_be_renewed(ada, client, phone, reached):
    phone.status = 410
    reached(ada)
    assert client.get(ON).json()["wanted"]


@pytest.mark.parametrize("everywhere", [False, True])
def test_push_that_was_turned_off_is_not_renewed(client, laptop, everywhere):
    client.post(f"{SETTINGS}push/off/", {"everywhere": ""} if everywhere else {})
    assert [browser.get(ON).json()["wanted"] for browser in (client, laptop)] == [False, not everywhere]


def test_upgrading_keeps_only_the_devices_that_a_session_names(ada, laptop, reached, client):
    session = client.session
    session["push_device"] = ada.devices.order_by("pk")[0].pk
    session.save()
    ada.devices.update(session_key="")
    migration = import_module("games.apps.notices.migrations.0005_device_sessions")
    migration.tie_devices_to_sessions(apps, connection.schema_editor())
    assert reached(ada) == ["/phone"]
    assert says_on(client)
