import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.infra.jobs.running import run_all_due
from tests.apps.history.games import store, win


def listed(client, **query):
    response = client.get("/players/ada/", query)
    tables = [outcome.table for outcome, *_ in response.context["rows"]]
    assert response.context["page_obj"].paginator.count == len(tables)
    return tables


def sheet(client, name="ada", **query):
    content = client.get(f"/players/{name}/games.csv", query).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def test_a_profile_is_found_in_any_letter_case(client, ada):
    assert "ada has not finished a game yet" in client.get("/players/ADA/").text
    assert client.get("/players/nobody/").status_code == client.get("/players/a%00/").status_code == 404


def test_games_are_filtered_by_game_opponent_and_result(client, ada, ben, cleo):
    beat_ben, lost_to_both = store([[ada, ben], [cleo, ben, ada], [ben, cleo]])[:2]
    [moon] = store([[ben, ada]], game="moon")
    assert listed(client) == [moon, lost_to_both, beat_ben]
    assert listed(client, game="comet") == [lost_to_both, beat_ben]
    assert listed(client, result="lost") == [moon, lost_to_both]
    assert listed(client, opponent=" Cleo") == [lost_to_both]
    assert listed(client, game="comet", opponent="ben", result="won") == [beat_ben]
    assert listed(client, game="chess") == listed(client, opponent="<zed>") == []
    assert "No other player is called “&lt;zed&gt;”" in client.get("/players/ada/?opponent=<zed>").text


def test_games_are_paged_and_the_spreadsheet_has_them_all(client, ada, ben):
    tables = store([[ada, ben]] * 17)
    assert [row[0].table for row in client.get("/players/ada/?page=2").context["rows"]] == tables[1::-1]
    rows = sheet(client)
    assert len(rows) == 17
    assert rows[-1] | {"finished": ""} == {
        "finished": "",
        "game": "Comet",
        "players": "2",
        "opponents": "ben",
        "result": "won",
        "place": "1",
        "score": "2",
        "rating": "1553",
        "change": "53",
        "link": f"http://testserver/tables/{tables[0].code}/",
    }
    assert sheet(client, result="lost") == []
    assert client.get("/players/ada/games.csv?result=best").status_code == 400


def test_figures_by_game_and_head_to_head(client, ada, ben, cleo):
    store([[ada, ben], [ada, ben, cleo], [cleo, ben, ada]])
    win(cleo, ada, ben)
    win(ada, ada)  # A hot seat is listed, but is no win.
    run_all_due()
    response = client.get("/players/ada/")
    [career] = response.context["careers"]
    assert (career.games, career.wins, career.places) == (4, 2, [(1, 2), (2, 1), (3, 1)])
    assert (career.mean_score, career.best_score) == (1.5, 3)
    rivals = [(one.opponent, one.ahead, one.level, one.behind) for one, _ in response.context["rivals"]]
    assert rivals == [(ben, 2, 1, 1), (cleo, 1, 0, 2)]
    assert f"ada: from 1500 to {career.rating.points}." in response.context["chart"]
    assert len(response.context["rows"]) == 5


def test_only_its_players_get_the_link_to_a_by_link_table(client, ada, ben, cleo):
    table = win(ada, ben, public=False)
    run_all_due()
    for visitor, gets_it in [(None, False), (cleo, False), (ben, True), (ada, True)]:
        if visitor:
            client.force_login(visitor)
        for address in ("/players/ada/", "/players/ada/games.csv"):
            text = client.get(address).text
            assert "ben" in text
            assert (table.code in text) == gets_it


def test_a_sealed_game_appears_when_its_seal_ends(client, clock, ada, ben):
    table = win(ada, ben, sealed_until=timezone.now() + timedelta(hours=1))
    win(ben, ben)  # Counting another game must not sweep the sealed one along.
    run_all_due()
    assert listed(client) == sheet(client) == client.get("/players/ada/").context["careers"] == []
    clock.shift(timedelta(hours=1))
    run_all_due()
    assert listed(client) == [table]


def test_a_name_stays_text_in_the_page_and_the_spreadsheet(client, ada, make_user):
    store([[ada, make_user('=1+<i>"x",\ny')]])
    assert "<i>" not in client.get("/players/ada/").text
    assert sheet(client)[0]["opponents"] == '\'=1+<i>"x",\ny'


def test_a_player_is_blocked_and_unblocked_from_their_profile(client, ada, ben):
    client.force_login(ben)
    assert 'action="/settings/block/"' in client.get("/players/ada/").text
    response = client.post("/settings/block/", {"name": "ada", "next": "/players/ada/"}, follow=True)
    assert ">Unblock<" in response.text
    assert "/settings/block/" not in client.get("/players/ben/").text


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "?game=comet&result=won&opponent=ben"])
def test_five_thousand_games_take_as_many_queries_as_five(client, ada, ben, query):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(f"/players/ada/{query}").context["rows"]
        return len(captured)

    store([[ada, ben]] * 5)
    client.force_login(ada)
    queries()
    few = queries()
    store([[ada, ben]] * (40 if query else 4_995))
    assert queries() == few
