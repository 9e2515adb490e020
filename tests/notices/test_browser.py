"""The bell, the push switch and the service worker, in Chromium. No push service is involved."""

import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, open_page, site  # noqa: F401
from tests.site import wait_for

pytestmark = pytest.mark.browser

ADA_WITH_A_NOTICE = """
from django.test import Client
from games.words import Verbatim
from games.notices.services import Kind, User, notify
ada = User.objects.create_user("ada")
notify(ada, Kind.RESULT, Verbatim("You won."), "/")
client = Client()
client.force_login(ada)
print(client.session.session_key)
"""

STAND_IN_SUBSCRIPTION = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) => ({
  toJSON: () => ({ endpoint: "stand-in", keys: { p256dh: applicationServerKey, auth: "secret" } }),
});
"""


@pytest.fixture(scope="module")
def session(site):  # noqa: F811
    key = site.manage("shell", "--no-imports", "-c", ADA_WITH_A_NOTICE)
    return {"name": "sessionid", "value": key, "url": site.url}


@pytest.fixture
def page(open_page, session):  # noqa: F811
    page = open_page(390, permissions=["notifications"])
    page.context.add_cookies([session])
    page.add_init_script(STAND_IN_SUBSCRIPTION)
    page.goto("/settings/notices/")
    return page


def test_the_bell_follows_what_another_tab_reads(page):
    expect(page.locator("body[data-connected] #bell")).to_have_accessible_name("Inbox, 1 unread")
    page.context.new_page().goto("/inbox/")
    expect(page.locator("#bell")).to_have_accessible_name("Inbox")


def test_push_is_turned_on_and_the_worker_shows_a_message(page, session):
    page.get_by_role("button", name="Turn on push").click()
    expect(page.locator("#push-problem")).to_contain_text("only to the push services")

    page.route("**/push/on/", lambda route: route.fulfill(status=204))
    with page.expect_request("**/push/on/") as sent:
        page.get_by_role("button", name="Turn on push").click()
    assert dict(parse_qsl(sent.value.post_data))["p256dh"] == page.get_attribute("#push", "data-key")
    expect(page.get_by_text("Push is on here")).to_be_visible()

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and registrations, 20, "the worker")  # Any call lets events in.
    message = {"title": "Your turn", "body": "<Ben> moved.", "url": "/tables/one/"}
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {
            "origin": session["url"],
            "registrationId": registrations[0]["registrationId"],
            "data": json.dumps(message),
        },
    )
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(({ title, body, data }) => ({ title, body, url: data }))"""
    assert wait_for(lambda: page.evaluate(shown), 20, "the notification") == [message]

    page.get_by_role("button", name="Turn off push").click()
    expect(page.get_by_role("button", name="Turn on push")).to_be_visible()
