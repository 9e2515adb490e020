"""What the server does for a page that has grown old."""

import pytest

from games.apps.decks.models import Deck
from games.apps.tables.models import Table
from tests import playing

pytestmark = pytest.mark.django_db


@pytest.fixture
def deck(ada):
    return ada.decks.create(name="Mine", text="1 Picket\n")


@pytest.fixture
def table(ada, ben):
    return playing.start(ada, ben)


def old_list(browser, deck):
    """The form for the list, as it was before a card was added."""
    fields = browser.form_on(f"/decks/{deck.pk}/", f"/decks/{deck.pk}/text/")
    browser.post(f"/decks/{deck.pk}/cards/", browser.drawn(add="picket"))
    return fields


def test_saving_an_old_list_unchanged_keeps_the_newer_cards(browser, deck):
    assert browser.post(f"/decks/{deck.pk}/text/", old_list(browser, deck)).status_code == 302
    assert Deck.objects.get().copies == {"picket": 2}


def test_saving_an_old_list_with_changes_shows_both_lists(browser, deck):
    answer = browser.post(f"/decks/{deck.pk}/text/", old_list(browser, deck) | {"text": "3x Leviathan"})
    assert Deck.objects.get().copies == {"picket": 2}
    assert "3x Leviathan</textarea>" in answer.text
    assert "2 Picket" in answer.context["text_form"].errors["text"][0]


def test_an_old_page_does_not_undo_a_new_name(browser, deck):
    rename = f"/decks/{deck.pk}/rename/"
    fields = browser.form_on(f"/decks/{deck.pk}/", rename)
    Deck.objects.update(name="Newer")
    browser.post(rename, fields)
    assert "It is now: Newer" in browser.post(rename, fields | {"name": "Typed"}).text
    assert Deck.objects.get().name == "Newer"


def test_a_list_for_a_deleted_deck_is_offered_as_a_new_deck(browser, deck):
    Deck.objects.all().delete()
    answer = browser.post(f"/decks/{deck.pk}/text/", browser.drawn(text="3x Leviathan"))
    assert "That deck has been deleted" in answer.text
    assert "3x Leviathan</textarea>" in answer.text


def test_a_note_from_an_old_page_shows_both_notes_without_scripts(browser, table, ada):
    path = f"/tables/{table.code}/note/"
    fields = browser.form_on(table.get_absolute_url(), path)
    ada.seats.update(note="From the phone")
    answer = browser.post(path, fields | {"note": "From the desk"})
    assert ada.seats.get().note == "From the phone"
    assert "From the phone</textarea>" in answer.text
    assert "From the desk</textarea>" in answer.text


def test_a_page_is_told_whether_it_is_behind_or_ahead(browser, table):
    playing.move(table, 0, "rest")
    (revision, *_) = Table.objects.get().revisions
    answers = [
        browser.get(f"/tables/{table.code}/board/", {"revision": revision + ahead}) for ahead in (-1, 0, 1)
    ]
    assert [answer.status_code for answer in answers] == [200, 204, 205]
    assert f'data-revision="{revision}"' in answers[0].text


def test_a_player_who_is_sent_the_board_has_opened_the_game(browser, table, ada):
    ada.seats.update(opened=False)
    browser.get(f"/tables/{table.code}/board/")
    assert ada.seats.get().opened
