"""Mail, push and the inbox are in their reader's language, whoever causes them."""

from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User
from games.apps.notices import mail
from games.apps.notices.models import Kind, Preferences, Timing
from games.apps.tables import seating
from games.apps.tables.clocks import PRESETS
from tests.apps.notices.conftest import tell

pytestmark = pytest.mark.usefixtures("clock")

WORDS = {
    "en": ["Invitation", "See the invitation", "Unsubscribe", "your time zone"],
    "de": ["Einladung", "Zur Einladung", "Abbestellen", "deine Zeitzone"],
}


def choose(user, language):
    User.objects.filter(pk=user.pk).update(language=language)
    user.refresh_from_db()


@pytest.mark.parametrize(("actor", "reader"), [("en", "de"), ("de", "en")])
def test_an_invitation_arrives_in_its_readers_language(ada, ben, client, phone, smtp, wait, actor, reader):
    choose(ada, reader)
    choose(ben, actor)
    with translation.override(actor):  # Even a job that runs in the actor's language must not use it.
        table = seating.open_table(ben, "comet", 2, clock=PRESETS["slow"])
        seating.invite(table.code, ben, "ada")
        wait(minutes=1)
        unwanted = ada.notices.get().text
    with translation.override(reader):
        wanted = ada.notices.get().text
    assert wanted != unwanted

    (letter,), (push,) = smtp.mails, phone.messages
    html = letter.get_body(["html"]).get_content()
    assert wanted.startswith(letter["Subject"].removesuffix("…"))
    assert wanted in letter.text
    assert f'<html lang="{reader}">' in html
    assert [words for words in WORDS[reader] if words not in html] == []
    assert [words for words in WORDS[actor] if words in html + letter.text] == []
    assert (push["title"], push["body"]) == (WORDS[reader][0], wanted)
    inbox = client.get("/inbox/", headers={"HX-Request": "true", "Accept-Language": actor})  # After a nudge.
    assert wanted in inbox.text


def test_a_german_digest_has_german_plurals_and_dates_in_the_readers_zone(ada, smtp, wait):
    choose(ada, "de")
    Preferences.objects.create(user=ada, mail={Kind.TURN: Timing.DIGEST})
    tell(ada, table="one", deadline=datetime(2037, 7, 1, 10, tzinfo=UTC))
    tell(ada, table="two")
    wait(days=1)
    (letter,) = smtp.mails
    assert letter["Subject"] == "Tagesübersicht: Du bist in 2 Partien am Zug"
    assert "Deine Tagesübersicht" in letter.text
    assert "Frist: Mi., 1. Juli, 12:00 CEST" in letter.text


def test_a_waiting_mail_follows_a_change_of_language(ada, smtp, wait):
    smtp.stop()
    tell(ada)
    wait(minutes=1)
    choose(ada, "de")
    smtp.start()
    wait(minutes=10)
    (letter,) = smtp.mails
    assert letter.text.startswith("Du bist am Zug")


@pytest.mark.parametrize(("browser", "reader"), [("en", "de"), ("de", "en")])
def test_the_page_to_unsubscribe_speaks_as_the_mail_did_until_it_is_switched(ada, browser, reader):
    choose(ada, reader)
    visitor, path = Client(headers={"Accept-Language": browser}), mail.unsubscribe_path(ada)
    assert f"<h1>{WORDS[reader][2]}?</h1>" in visitor.get(path).text
    visitor.cookies["language"] = browser
    assert f"<h1>{WORDS[browser][2]}?</h1>" in visitor.get(path).text


def test_the_manifest_is_in_the_accounts_language_and_no_shared_cache_keeps_it(ada, client):
    choose(ada, "de")
    client.force_login(ada)
    answer = client.get("/manifest.webmanifest")
    assert (answer.json()["lang"], answer.json()["description"][:8]) == ("de", "Weltraum")
    assert "private" in answer["Cache-Control"]
