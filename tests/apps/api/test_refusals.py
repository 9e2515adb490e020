import json

import pytest

from games.apps.tables.models import Table
from tests.playing import start

GOOD = '{"game": "comet", "seats": 2}'


def having(**fields):
    return json.dumps(json.loads(GOOD) | fields)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        pytest.param("", 422, "JSON object", id="no body"),
        pytest.param("game=comet&seats=2", 400, "not JSON", id="a form"),
        pytest.param(GOOD[:-1], 400, "truncated", id="cut short"),
        pytest.param(GOOD.encode("utf-16"), 400, "UTF-8", id="UTF-16"),
        pytest.param("[1]", 422, "JSON object", id="a list"),
        pytest.param("null", 422, "JSON object", id="null"),
        pytest.param("[" * 100_000 + "]" * 100_000, 400, "nested too deeply", id="very deep"),
        pytest.param(having(options={"ice": json.loads("[" * 500 + "]" * 500)}), 422, "ice", id="deep"),
        pytest.param(having(kit="x" * 1_000_000), 413, "1 MB", id="too large"),
        pytest.param(having(kit="\0"), 422, "NUL", id="NUL"),
        pytest.param(having(options={"\0": 1}), 422, "NUL", id="NUL in a key"),
        pytest.param(having(game="\ud800"), 400, "not JSON", id="a lone high surrogate"),
        pytest.param(having(game="\udc00"), 400, "not JSON", id="a lone low surrogate"),
        pytest.param(having(seats=10**30), 422, "seats", id="a huge integer"),
        pytest.param(having(options={"ice": 10**30}), 422, "Choose: 30, 6", id="a huge option"),
        pytest.param(GOOD.replace("2", "9" * 5000), 400, "out of range", id="5,000 digits"),
        pytest.param(GOOD.replace("2", "NaN"), 400, "not JSON", id="NaN"),
        pytest.param(having(seats=True), 422, "seats", id="true for a number"),
        pytest.param(having(seats=9), 422, "2 to 4 players", id="too many seats"),
        pytest.param(having(game="chess"), 422, "no game 'chess'", id="no such game"),
        pytest.param(having(bots=["wizard"]), 422, "no bot 'wizard'", id="no such bot"),
        pytest.param(having(bots=["easy"] * 2), 422, "room for you and 1 more", id="too many bots"),
        pytest.param(having(bot=["easy"]), 422, "bot: Extra", id="a misspelt field"),
        pytest.param(having(kit="x"), 422, "without a kit", id="a needless kit"),
    ],
)
def test_a_bad_body_is_refused_in_words(as_ada, body, status, words):
    answer = as_ada.post("tables", body)
    assert answer.status_code == status
    assert words in answer.json()["detail"]
    assert not Table.objects.exists()


def test_a_body_from_a_windows_file_is_read(as_ada):
    assert as_ada.post("tables", f"\ufeff{GOOD}\r\n\r\n".encode()).status_code == 201


@pytest.mark.parametrize("version", [-1, 10**30])
def test_a_made_up_version_is_stale(as_ada, ada, ben, version):
    assert (
        as_ada.post(f"tables/{start(ada, ben).code}/moves", move="rest", version=version).status_code == 409
    )


@pytest.mark.parametrize(
    "route", ["", "tables/%00", "tables/%ff", "tables/x/", "tables/x", "leagues/x", "a%0Ab"]
)
def test_an_unknown_address_is_a_404_in_json(as_ada, route):
    answer = as_ada.get(route)
    assert answer.status_code == 404
    assert "no such" in answer.json()["detail"]


def test_a_wrong_method_is_a_405_in_json(as_ada):
    answer = as_ada.get("tables")
    assert (answer.status_code, answer.json()) == (405, {"detail": "This route takes only POST."})


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer orbit_nope", "Basic YTpi", "Bearer é\0"])
def test_only_a_token_lets_one_in(client, ada, header):
    client.force_login(ada)
    answer = client.get("/api/v1/me/tables", headers={"Authorization": header})
    assert answer.status_code == 401
    assert "Bearer TOKEN" in answer.json()["detail"]


def test_a_revoked_token_or_a_suspended_account_is_refused(as_ada, as_ben, ada, ben):
    assert as_ada.get("me/tables").status_code == as_ben.get("me/tables").status_code == 200
    ada.tokens.all().delete()
    ben.is_active = False
    ben.save()
    assert as_ada.get("me/tables").status_code == as_ben.get("me/tables").status_code == 401
