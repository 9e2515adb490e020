"""History's pages in German, where a number for readers has a comma and a number in a drawing must not."""

import re

import pytest

from games.apps.history import counting
from games.apps.tables.frames import record_of
from games.core.engine.records import Position
from tests.apps.history.games import upload, win

COORDINATE = re.compile(r'\s(?:[xy][12]?|c[xy]|r|width|height)="([^"]*)"')
GERMAN = {"Accept-Language": "de"}


@pytest.mark.parametrize("path", ["/players/ada/", "/tables/{}/replay/?at=2", "/tables/{}/fairness/"])
def test_a_charts_coordinates_do_not_depend_on_the_language(client, ada, ben, path):
    table = [win(ada, ben, rated=True) for _ in range(3)][-1]
    counting.count("comet", ada.seats.values_list("table", flat=True))

    def coordinates(headers):
        page = client.get(path.format(table.code), headers=headers).text.partition("<main")[2]
        return COORDINATE.findall(page), re.findall(r'\spoints="([^"]*)"', page)

    numbers, lines = coordinates(GERMAN)
    assert any(number.endswith("%") for number in numbers)
    assert [number for number in numbers if not re.fullmatch(r"-?\d*\.?\d+%?", number)] == []
    assert (numbers, lines) == coordinates({})


def test_a_profile_has_german_numbers_ordinals_and_plurals(client, ada, ben):
    counting.count("comet", [win(ada, ben).pk])
    page = client.get("/players/ada/", headers=GERMAN).text
    assert re.search(r"Punkteschnitt</dt><dd>\d+,0<", page)
    for words in ("(100\N{NO-BREAK SPACE}%)", "<b>1. Platz</b>", "<h2>1 Partie</h2>", "Gewonnen · mit ben"):
        assert words in page


def test_the_count_of_a_games_luck_is_not_kept_in_its_first_readers_language(client, ada, ben):
    path = f"/tables/{win(ada, ben).code}/fairness/"
    assert "-sided die" in client.get(path).text
    assert "-seitigen Würfel" in client.get(path, headers=GERMAN).text
    assert "Würfel" not in client.get(path).text


def test_a_refusal_from_the_child_process_is_in_the_uploaders_language(client, ada, ben):
    record = record_of(win(ada, ben))
    record.start = Position(1, {"ice": 20_001})
    assert "a number past the limit of 20,000." in upload(client, record).text
    client.cookies["language"] = "de"
    assert "jenseits der Grenze von 20.000." in upload(client, record).text
