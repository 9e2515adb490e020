import re
from importlib import import_module
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from babel.messages import extract, pofile

from accounts import library_messages
from tests.accounts.test_authentication import sign_in, sign_up


def test_the_libraries_still_use_the_messages_that_we_reword():
    theirs = set()
    for package in ("django.conf", "django.contrib.auth", "allauth"):
        with (Path(import_module(package).__file__).parent / "locale/de/LC_MESSAGES/django.po").open(
            "rb"
        ) as file:
            theirs |= {message.id for message in pofile.read_po(file)}
    keywords = {"gettext_noop": None, "ngettext_lazy": (1, 2)}
    ours = {found[1] for found in extract.extract_from_file("python", library_messages.__file__, keywords)}
    assert ours
    assert ours - theirs == set()


def test_form_errors_say_du(client, ada):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    pages = (
        sign_up(client, "x" * 151, email="nowhere", password1="123").text + sign_in(client, password="").text
    )
    for words in (
        "Gib eine gültige E-Mail",
        "Es braucht mindestens 8",
        "zu verbreitet",
        "du hast 151",
        "fehlt noch",
    ):
        assert words in pages
    assert re.findall(r"\w (?:Sie|Ihre?)\b", pages) == []


@pytest.mark.parametrize(("theirs", "askers", "greeting"), [("de", "en", "Hallo"), ("en", "de", "Hello")])
def test_mail_is_in_its_recipients_language(client, make_user, mailoutbox, theirs, askers, greeting):
    user = make_user("Zoë O'Neil", language=theirs, email="zoe@example.org")
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    client.post("/accounts/password/reset/", {"email": user.email}, headers={"Accept-Language": askers})
    (mail,) = mailoutbox
    assert mail.body.startswith(f"{greeting} Zoë O'Neil")
    assert ("Passwort" in mail.subject) == (theirs == "de")
