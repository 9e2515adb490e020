"""The bell, the push switch and the service worker, in Chromium. No push service is involved."""

import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.site import wait_for

pytestmark = pytest.mark.browser(full=True)  # The headless shell has no notifications.

ADA_WITH_A_NOTICE = """
from django.test import Client
from games.infra.messages import Verbatim
from games.apps.notices.services import Kind, Preferences, User, notify
ada = User.objects.create_user("ada")
Preferences.objects.create(user=ada, no_push=Kind.values)  # So no push service is ever called.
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
def session(site):
    key = site.manage("shell", "--no-imports", "-c", ADA_WITH_A_NOTICE)
    return {"name": "sessionid", "value": key, "url": site.url}


@pytest.fixture
def page(open_page, session):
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


# Headless Chromium has no push service, so it can hold no subscription of its own.
HELD_SUBSCRIPTION = """
PushManager.prototype.getSubscription = async () => ({
  endpoint: localStorage.endpoint,
  options: {
    applicationServerKey: Uint8Array.from(
      atob(localStorage.site.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0)),
  },
});
"""


def turn_on(page):
    """Give the site a subscription, and wait for the worker."""
    key, csrf = (page.get_attribute("#push", f"data-{name}") for name in ("key", "csrf"))
    fields = {"endpoint": "https://fcm.googleapis.com/first", "p256dh": key, "auth": "A" * 22}
    assert page.request.post("/settings/notices/push/on/", form=fields, headers={"X-CSRFToken": csrf}).ok
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")  # Every page registers it.
    return fields, (page.context.service_workers or [page.context.wait_for_event("serviceworker")])[0]


def test_push_is_called_on_only_if_the_browser_holds_that_subscription_for_this_key(page):
    fields, _ = turn_on(page)
    page.add_init_script(HELD_SUBSCRIPTION)
    for endpoint, key, words in [
        (fields["endpoint"], fields["p256dh"], "Push is on here"),
        (fields["endpoint"], "B" * 87, "Push has stopped working"),
        ("another", fields["p256dh"], "Push has stopped working"),
    ]:
        page.evaluate("held => { Object.assign(localStorage, held); }", {"endpoint": endpoint, "site": key})
        page.reload()
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_role("button", name="Turn on push")).to_be_visible()


def test_the_worker_renews_a_subscription_that_the_browser_has_dropped(page):
    _, worker = turn_on(page)
    worker.evaluate("""() => {
      const endpoint = "https://fcm.googleapis.com/second";
      PushManager.prototype.subscribe = async ({ applicationServerKey: p256dh }) => ({
        toJSON: () => ({ endpoint, keys: { p256dh, auth: "A".repeat(22) } }),
      });
      return new Promise((waitUntil) =>
        self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })));
    }""")
    page.reload()
    assert page.get_attribute("#push", "data-registered") == "https://fcm.googleapis.com/second"
