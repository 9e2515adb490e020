"""Nobody else gets the account through its address, its tokens or the log."""

import re
from io import StringIO

import pytest
from allauth.account import signals
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from accounts import tokens
from accounts.models import User
from config import settings as site_settings
from games.infra.jobs.running import run_all_due
from tests.mailers import queue_mail

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse"
NEW_PASSWORD = {"password1": "battery staple", "password2": "battery staple"}


def link_in(text):
    return re.search(r"/accounts/\S+", text)[0]


def reset(name):
    call_command("resetlink", name, stdout=(printed := StringIO()))
    browser = Client()
    form = browser.get(link_in(printed.getvalue()), follow=True)
    browser.post(form.request["PATH_INFO"], NEW_PASSWORD)
    return form.text


def sign_up(client, email):
    fields = {"username": "dora", "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True)


def sign_in(name="ada", password=PASSWORD, **headers):
    return Client().post("/accounts/login/", {"login": name, "password": password}, headers=headers)


@pytest.fixture
def confirmed(client, ada):
    client.force_login(ada)
    return EmailAddress.objects.create(user=ada, email="old@example.org", verified=True, primary=True)


def test_a_mistyped_address_gives_nothing_away(client, mailoutbox):
    sign_up(client, "stranger@example.org")
    stranger, link = Client(), link_in(mailoutbox.pop().body)
    assert "Your password" in stranger.get(link).text
    stranger.post(link)
    assert "not your password" in stranger.post(link, {"password": "a guess"}).text
    page = stranger.post("/accounts/password/reset/", {"email": "stranger@example.org"}, follow=True)
    assert "Check your mail" in page.text
    assert (mailoutbox, User.objects.get().verified_email) == ([], "")


def test_an_unconfirmed_address_gets_no_reset_link(client, confirmed, ada, mailoutbox):
    EmailAddress.objects.create(user=ada, email="new@example.org")
    for address in ("new@example.org", "OLD@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["old@example.org"]]


def test_the_owner_confirms_on_another_device_with_the_password(client, mailoutbox):
    sign_up(client, "dora@example.org")
    Client().post(link_in(mailoutbox[0].body), {"password": PASSWORD})
    assert User.objects.get().verified_email == "dora@example.org"


@pytest.mark.parametrize("proof", [{}, {"password": "a guess"}])
def test_a_new_address_takes_the_password(client, confirmed, mailoutbox, proof):
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": "", **proof})
    assert (EmailAddress.objects.get(), mailoutbox) == (confirmed, [])


def test_the_old_address_is_told_before_and_after_a_change(client, confirmed, mailoutbox):
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": "", "password": PASSWORD})
    client.post(link_in(mailoutbox[0].body))
    asked, changed = [mail.body for mail in mailoutbox if mail.to == ["old@example.org"]]
    assert "asked to change your account's address to new@example.org" in asked
    assert "address is now new@example.org" in changed


def test_a_removed_address_is_told(client, confirmed, mailoutbox):
    client.post("/accounts/email/", {"email": "old@example.org", "action_remove": ""})
    assert [(mail.to, "was removed" in mail.body) for mail in mailoutbox] == [(["old@example.org"], True)]


def test_a_mistyped_address_is_not_told_the_right_one(client, mailoutbox):
    sign_up(client, "stranger@example.org")
    client.post("/accounts/email/", {"email": "dora@example.org", "action_add": "", "password": PASSWORD})
    client.post(link_in(mailoutbox[1].body))
    assert [mail.to for mail in mailoutbox] == [["stranger@example.org"], ["dora@example.org"]]
    assert User.objects.get().email == "dora@example.org"


def test_a_reset_revokes_tokens_and_is_announced(ada):
    token, heard = tokens.issue(ada, "mine"), []

    def note(user, **_):
        heard.append(user)

    signals.password_reset.connect(note)
    assert "revokes the account's API tokens" in reset("ada")
    signals.password_reset.disconnect(note)
    assert (tokens.user_for(token), heard) == (None, [ada])


def test_a_first_password_keeps_the_token():
    call_command("token", "dora", "--create", stdout=(printed := StringIO()))
    assert "revokes" not in reset("dora")
    assert tokens.user_for(printed.getvalue().strip()).check_password("battery staple")


@pytest.mark.parametrize(("choice", "left"), [({}, 1), ({"revoke_tokens": "on"}, 0)])
def test_a_change_offers_to_revoke_tokens(client, ada, choice, left):
    client.force_login(ada)
    assert "revoke_tokens" not in client.get("/accounts/password/change/").text
    tokens.issue(ada, "mine")
    assert "Also revoke my API tokens" in client.get("/accounts/password/change/").text
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD, **choice})
    assert ada.tokens.count() == left


class TestWrongPasswords:
    @pytest.fixture(autouse=True)
    def _real_limits(self, settings, clock, ada):
        settings.ACCOUNT_RATE_LIMITS = site_settings.ACCOUNT_RATE_LIMITS

    def test_they_count_together_however_the_host_is_written(self):
        for host in ("localhost", "localhost:443", "LOCALHOST", "localhost.", "127.0.0.1"):
            assert "do not match" in sign_in("Ada", "wrong", host=host).text
        assert "Too many wrong passwords" in sign_in(host="localhost:80").text

    def test_right_ones_do_not_count(self):
        assert {sign_in().status_code for _ in range(6)} == {302}

    def test_a_reset_lifts_the_limit(self):
        for _ in range(5):
            sign_in(password="wrong")
        reset("ada")
        assert sign_in(password="battery staple").status_code == 302


class TestWithNoMailServer:
    @pytest.fixture(autouse=True)
    def _no_email_url(self, settings):
        queue_mail(settings)

    def test_no_page_promises_a_mail(self, client):
        pages = [
            client.get("/accounts/signup/"),
            sign_up(client, "dora@example.org"),
            client.get("/accounts/email/"),
            client.get("/accounts/password/reset/"),
            client.post("/accounts/password/reset/", {"email": "dora@example.org"}, follow=True),
        ]
        for page in pages:
            assert "sends no mail" in page.text
            assert not re.search("on its way|will mail|Send the link|Check your mail", page.text)
        assert all("Ask the site's host" in page.text for page in pages[-2:])

    @pytest.mark.parametrize(
        ("url", "host", "links"),
        [
            ("https://orbit.example", "127.0.0.1", 0),
            ("http://localhost:8000", "0.0.0.0", 0),
            ("http://127.0.0.1:8000", "127.0.0.1", 2),
        ],
    )
    def test_only_a_private_site_prints_links(self, confirmed, settings, capsys, url, host, links):
        settings.SITE_URL, settings.HOST = url, host
        sign_up(Client(), "dora@example.org")
        Client().post("/accounts/password/reset/", {"email": "old@example.org"})
        run_all_due()
        printed = "".join(capsys.readouterr())
        assert sum(path in printed for path in ("/confirm-email/", "/reset/key/")) == links
