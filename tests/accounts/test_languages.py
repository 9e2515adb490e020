"""The language comes from the account, else the switch, else the browser."""

import re

import pytest
from django.utils import translation

from accounts import tokens
from accounts.models import User

pytestmark = pytest.mark.django_db

GERMAN_BROWSER = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5", "Accept": "text/html"}


def language_of(client, headers=None, path="/rules/"):
    answer = client.get(path, headers=headers)
    (language,) = re.findall(r'<html lang="(\w+)"', answer.text)
    assert answer["Content-Language"] == language
    assert ("Zum Inhalt springen" in answer.text) == (language == "de")
    return language


@pytest.fixture
def ada(client):
    user = User.objects.create_user("ada")
    client.force_login(user)
    return user


@pytest.mark.parametrize(
    ("header", "language"),
    [("de-CH", "de"), ("fr,de;q=0.8,en;q=0.7", "de"), ("en-GB,de;q=0.8", "en"), ("fr", "en"), (";;=", "en")],
)
def test_a_visitor_gets_the_browsers_language(client, header, language):
    assert language_of(client, {"Accept-Language": header}) == language
    assert translation.get_language() == "en"


def test_the_switch_outranks_the_browser_and_comes_back_to_the_page(client):
    answer = client.post("/settings/language/", {"language": "en", "next": "/lobby/?game=moon"})
    assert answer.url == "/lobby/?game=moon"
    assert language_of(client, GERMAN_BROWSER) == "en"


def test_the_switch_never_leads_to_another_site(client):
    headers = {"Referer": "http://testserver/accounts/signup/"}
    answer = client.post("/settings/language/", {"language": "de", "next": "//example.org/"}, headers=headers)
    assert answer.url == "/accounts/signup/"


def test_an_unknown_language_is_refused(client, ada):
    assert client.post("/settings/language/", {"language": "fr"}).status_code == 400
    assert User.objects.get().language == ""


def test_the_account_outranks_the_switch_of_another_browser(client, ada):
    client.post("/settings/language/", {"language": "de"})
    client.cookies["language"] = "en"
    assert language_of(client, {"Accept-Language": "en"}) == "de"
    assert language_of(client, path="/nowhere/") == "de"


def test_mail_follows_the_browser_until_a_language_is_chosen(client, ada):
    assert language_of(client, GERMAN_BROWSER) == User.objects.get().reading_language == "de"
    assert language_of(client) == User.objects.get().reading_language == "en"
    client.post("/settings/language/", {"language": "en"})
    assert language_of(client, GERMAN_BROWSER) == User.objects.get().reading_language == "en"


def test_a_language_that_the_site_no_longer_has_is_passed_over(client, ada):
    User.objects.update(language="fr", last_language="fr")
    assert language_of(client, GERMAN_BROWSER) == "de"
    assert User.objects.get().reading_language == "en"


def test_an_open_page_keeps_its_language_after_a_switch_elsewhere(client, ada):
    assert '"Page-Language": "en"' in client.get("/rules/").text
    client.post("/settings/language/", {"language": "de"})
    assert language_of(client, {"Page-Language": "en"}) == "en"


def test_a_refusal_before_the_session_is_read_is_translated(client):
    answer = client.post("/settings/language/", "x" * 1_000_001, "text/plain", headers=GERMAN_BROWSER)
    assert answer.status_code == 413
    assert "Es wurde nichts gespeichert." in answer.text


def test_the_api_is_english_unless_the_header_asks_otherwise(client, ada):
    client.post("/settings/language/", {"language": "de"})
    token = {"Authorization": f"Bearer {tokens.issue(ada, 'program')}"}

    def refusal(headers):
        return client.get("/api/v1/tables/none", headers=headers).json()["detail"]

    assert refusal(token) == "There is no such table."
    assert refusal(token | GERMAN_BROWSER) == "Diesen Tisch gibt es nicht."
