import re

import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db

SYSTEM = "(prefers-color-scheme: light)"


def when_light(client):
    """The media query under which a page is light. Its styles and the browser's own bar must agree."""
    stylesheet, colour = re.findall(r'media="([^"]*)" data-light', client.get("/rules/").text)
    assert stylesheet == colour
    return stylesheet


@pytest.mark.parametrize(("theme", "media"), [("light", "all"), ("dark", "not all"), ("system", SYSTEM)])
def test_a_visitors_choice_is_kept_and_makes_no_account(client, theme, media):
    assert when_light(client) == SYSTEM
    assert client.post("/settings/theme/", {"theme": theme, "next": "/rules/"}).url == "/rules/"
    assert when_light(client) == media
    assert not User.objects.filter(bot="").exists()


def test_an_accounts_choice_follows_it_to_another_browser(client):
    ada, other = User.objects.create_user("ada"), Client()
    other.post("/settings/theme/", {"theme": "light"})
    for browser in (client, other):
        browser.force_login(ada)
    assert when_light(other) == "all"
    client.post("/settings/theme/", {"theme": "dark"})
    assert when_light(other) == "not all"


def test_bad_input_changes_nothing_and_leads_nowhere_else(client):
    assert client.post("/settings/theme/", {"theme": "sepia"}).status_code == 400
    client.cookies["theme"] = "sepia"
    assert when_light(client) == SYSTEM
    for back in ("//example.org/", "https://example.org/", "accounts:delete"):
        assert client.post("/settings/theme/", {"theme": "dark", "next": back}).url == "/"
