import re

import pytest
from django.utils.html import escape

from games.apps.tables.models import Table
from games.titles.registry import BOARDS

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("board", BOARDS.values(), ids=list(BOARDS))


@every_game
def test_the_front_page_offers_the_game(client, board):
    page = client.get("/").text
    assert escape(board.pitch) in page
    assert f'action="/play/{board.game.slug}/"' in page


@pytest.mark.parametrize(("fields", "guided"), [({}, False), ({"guided": "1"}, True)])
def test_one_tap_makes_a_guest_whose_home_lists_the_game(client, fields, guided):
    assert 'name="guided"' in client.get("/").text
    client.post("/play/comet/", fields)
    table = Table.objects.get()
    assert table.guided == guided
    assert table.get_absolute_url() in client.get("/").text


def test_the_rules_start_a_guided_game_of_any_adventure_which_home_names(client):
    page = client.get("/rules/moon/").text
    assert 'id="teach-variant"' in page
    assert 'form="teach-variant" name="variant" value="8"' in page
    page = client.post("/play/moon/", {"guided": "1", "variant": "8"}, follow=True).text
    assert 'data-lesson="goal-battle"' in page
    assert "Adventure: 8, The Battle" in client.get("/").text


def test_an_unknown_adventure_is_refused(client):
    assert "cannot be" in client.post("/play/moon/", {"variant": "9"}, follow=True).text
    assert not Table.objects.exists()


def test_a_table_leads_to_the_rules_of_its_own_adventure(client):
    page = client.post("/play/moon/", {"variant": "6"}, follow=True).text
    assert 'href="/rules/moon/?variant=6#variant"' in page
    rules = client.get("/rules/moon/?variant=6").text
    assert re.findall(r'<details id="(\w+)"[^>]* open>\s*<summary><h3 id="variant"', rules) == ["virus"]


@every_game
def test_the_rules_credit_the_makers(client, board):
    index, page = client.get("/rules/").text, client.get(f"/rules/{board.game.slug}/").text
    assert escape(board.credit) in index
    assert "An unofficial site" in index
    assert escape(board.credit) in page
    assert f"{board.folder}/board.css" in page
    assert page.count("<h1") == 1


def test_a_game_that_is_switched_off_keeps_only_its_rules(client, settings):
    settings.GAMES_OFF = ["comet"]
    for path in ("/", "/rules/", "/rules/comet/"):
        response = client.get(path)
        assert response.status_code == 200
        assert "/play/comet/" not in response.text
    assert "/rules/comet/" not in client.get("/rules/").text


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/chess/").status_code == 404


def test_a_figure_drawn_for_one_reader_is_not_reused_in_another_language(client):
    assert "Space 14: empty" in client.get("/rules/moon/").text
    german = client.get("/rules/moon/", headers={"Accept-Language": "de"}).text
    assert ("Feld 14: leer" in german, "Space 14: empty" in german) == (True, False)
