from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts import tokens
from accounts.models import User

pytestmark = pytest.mark.django_db


def run(*command):
    call_command(*command, stdout=(printed := StringIO()))
    return printed.getvalue().removesuffix("\n")


def test_token_prints_only_a_token(ada):
    assert tokens.user_for(run("token", "ADA")) == tokens.user_for(run("token", "Ada", "--create")) == ada
    assert tokens.user_for(run("token", "dora", "--create")).username == "dora"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["token", "dora"], "No player is called dora"),
        (["token", "a/b", "--create"], "A name cannot hold"),
        (["suspend", "dora"], "No player is called dora"),
        (["resetlink", "CalmComet7"], "is a guest"),
    ],
)
def test_a_command_says_what_is_wrong(guest, command, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(*command)


def test_suspending_stops_sessions_tokens_and_signing_in(client, ada):
    token = run("token", "ada")
    client.force_login(ada)
    credentials = {"login": "ada", "password": "correct horse"}
    assert run("suspend", "ada") == "ada is suspended."
    assert tokens.user_for(token) is None
    assert client.get("/settings/").status_code == 302
    assert "Account suspended" in client.post("/accounts/login/", credentials, follow=True).text
    run("suspend", "ada", "--restore")
    assert tokens.user_for(token) == ada
    client.post("/accounts/login/", credentials)
    assert client.get("/settings/").status_code == 200


def test_closing_and_opening_sign_ups(client):
    fields = {"username": "dora", "password1": "correct horse", "password2": "correct horse"}
    assert run("signups", "close") == run("signups") == "Sign-ups are closed."
    assert "Sign-ups are closed" in client.post("/accounts/signup/", fields).text
    assert not User.objects.exists()
    assert run("signups", "open") == "Sign-ups are open."
    client.post("/accounts/signup/", fields)
    assert User.objects.exists()


def test_a_reset_link_needs_no_email(client, ada, settings):
    link = run("resetlink", "ada")
    assert link.startswith(settings.SITE_URL)
    form = client.get(link.removeprefix(settings.SITE_URL)).url
    client.post(form, {"password1": "battery staple", "password2": "battery staple"})
    ada.refresh_from_db()
    assert ada.check_password("battery staple")
