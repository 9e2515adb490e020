"""What counts as a repeat of a form, and what a repeat is given."""

import pickle
import re
import threading
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import OperationalError

from accounts import tokens
from accounts.models import User
from games.apps.decks.models import Deck
from games.apps.tables import seating
from games.apps.tables.models import Table
from games.infra.forms import repeats
from tests.infra.forms.tapping import Browser, at_once

pytestmark = pytest.mark.django_db


def token_in(response):
    return re.search(r"orbit_[\w-]{43}", response.text)[0]


def test_a_form_that_was_drawn_again_acts_again(browser):
    for _ in range(2):
        browser.post("/decks/", browser.form_on("/decks/", "/decks/"))
    assert Deck.objects.count() == 2


def test_the_same_form_acts_again_with_other_fields_or_much_later(browser, clock):
    fields = browser.drawn(name="One")
    browser.post("/decks/", fields)
    browser.post("/decks/", fields | {"name": "Two"})
    clock.shift(timedelta(seconds=repeats.REPEAT_SECONDS + 1))
    browser.post("/decks/", fields)
    assert [deck.name for deck in Deck.objects.all()] == ["One", "One 2", "Two"]


def test_a_form_that_stays_on_its_page_acts_each_time(browser, ada):
    deck = ada.decks.create(name="Mine")
    fields = browser.drawn(add="picket")
    for _ in range(2):
        browser.post(f"/decks/{deck.pk}/cards/", fields, headers={"HX-Request": "true"})
    assert Deck.objects.get().copies == {"picket": 2}


def test_a_try_that_failed_can_be_made_again(browser, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    fields = browser.drawn(name="Mine")
    with monkeypatch.context() as broken:
        broken.setattr("games.apps.decks.services.create_deck", fail)
        assert browser.post("/decks/", fields).status_code == 503
    assert browser.post("/decks/", fields).status_code == 302
    assert Deck.objects.count() == 1


def test_a_try_that_was_refused_can_be_made_again(browser, ada):
    mine, taken = ada.decks.create(name="Mine"), ada.decks.create(name="Taken")
    fields = browser.drawn(name="Taken")
    assert "There is a deck called" in browser.post(f"/decks/{mine.pk}/rename/", fields).text
    taken.delete()
    browser.post(f"/decks/{mine.pk}/rename/", fields)
    assert Deck.objects.get().name == "Taken"


@pytest.mark.parametrize("order", ["at once", "after a lost answer", "after the answer"])
def test_two_buttons_of_a_new_visitor_make_one_guest(ada, order):
    room = seating.open_table(ada, "comet", 3, public=False)
    browser = Browser()
    fields = browser.drawn()
    again = browser if order == "after the answer" else browser.unanswered()
    taps = (
        lambda: browser.post(f"/tables/{room.code}/join/", fields),
        lambda: again.post("/play/comet/", fields),
    )
    _, second = at_once(*taps) if order == "at once" else [tap() for tap in taps]
    guest = User.objects.get(is_guest=True)
    assert Table.objects.filter(seats__user=guest).count() == 2
    assert again.get(second["Location"]).wsgi_request.user == guest


def test_another_browser_gets_no_cookies_by_copying_the_form():
    browser, other = Browser(), Browser()
    other.cookies["csrftoken"] = "d" * 32
    fields = browser.drawn()
    browser.post("/play/comet/", fields)
    assert other.post("/play/comet/", fields).status_code == 403
    assert "sessionid" not in other.held


def test_an_accounts_session_goes_only_to_a_repeat_with_the_password(ada):
    browser = Browser()
    twin, fields = browser.unanswered(), browser.drawn(login="ada", password="correct horse")
    browser.post("/accounts/login/", fields)
    twin.post("/accounts/login/", fields | {"password": "a guess"})
    assert "sessionid" not in twin.held
    twin.post("/decks/", twin.drawn())
    assert Deck.objects.get().owner != ada


def test_a_repeat_does_not_undo_signing_out(ada):
    browser = Browser()
    fields = browser.drawn(login="ada", password="correct horse")
    browser.post("/accounts/login/", fields)
    browser.post("/accounts/logout/", browser.drawn())
    browser.post("/accounts/login/", fields)
    assert "sessionid" not in browser.held


def test_a_token_is_made_once_and_shown_to_each_tap_and_reload(browser, ada, clock):
    fields = browser.drawn(name="Mine")
    twin = browser.unanswered()
    answers = [*at_once(*(lambda b=b: b.post("/settings/tokens/", fields) for b in (browser, twin)))]
    clock.shift(timedelta(hours=5))
    answers.append(browser.post("/settings/tokens/", fields))
    assert ada.tokens.count() == 1
    assert [tokens.user_for(token_in(answer)) for answer in answers] == [ada] * 3


def test_a_reload_never_brings_back_a_revoked_token(browser, ada):
    fields = browser.drawn(name="Mine")
    token = token_in(browser.post("/settings/tokens/", fields))
    ada.tokens.all().delete()
    browser.post("/settings/tokens/", fields)
    assert not ada.tokens.exists()
    cache.clear()
    browser.post("/settings/tokens/", fields)
    assert tokens.user_for(token) is None


def test_nothing_secret_is_stored_for_a_repeat(ada, monkeypatch):
    stored, store = [], cache.set

    def watch(key, value, *arguments):
        if key.startswith("forms:"):
            stored.append(pickle.dumps((key, value)))
        store(key, value, *arguments)

    monkeypatch.setattr(cache, "set", watch)
    browser = Browser()
    browser.post("/accounts/login/", browser.drawn(login="ada", password="correct horse", next="/a-secret/"))
    token = token_in(browser.post("/settings/tokens/", browser.drawn(name="Mine")))
    assert stored
    for secret in ("correct horse", "a-secret", token.removeprefix("orbit_"), *browser.held.values()):
        assert secret.encode() not in b"".join(stored)


def test_a_repeat_that_may_not_wait_is_told_so_and_can_be_reloaded(browser, monkeypatch):
    monkeypatch.setattr(repeats, "SHORT_WAIT_SECONDS", 0)
    monkeypatch.setattr(repeats, "long_waiters", threading.Semaphore(0))
    fields, twin = browser.drawn(), browser.unanswered()
    first, second = at_once(lambda: browser.post("/decks/", fields), lambda: twin.post("/decks/", fields))
    assert (second.status_code, "It will not be done twice" in second.text) == (503, True)
    assert twin.post("/decks/", fields)["Location"] == first["Location"]
    assert Deck.objects.count() == 1
