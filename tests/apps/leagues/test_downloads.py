"""The CSV files of a league and of a profile."""

import codecs
import csv
import html
import io
import re

import pytest

from accounts.deletion import delete_account
from accounts.models import User
from games.apps.tables import play
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.steps import close_signup, found, games, seat_of, use

SEASON = "/leagues/ice-cup/seasons/1/"
# What the site gave before it had a second language. A number in braces stands for a table's code.
RELEASED = {
    f"{SEASON}standings.csv": [
        '"group","tier","place","player","lot","points","played","wins","time_outs","forfeits","gap",'
        '"ahead_on","fate"',
        '"1A",1,1,"007",4,7.333,2,1,0,0,0,"","stays"',
        '"1A",1,2,"Jürgen",3,5.833,2,0,0,0,0,"","stays"',
        '"1A",1,3,"\'-ben",1,0.0,2,0,0,1,0,"","stays"',
        '"1A",1,4,"Former player",2,5.833,3,0,0,1,0,"","out"',
    ],
    f"{SEASON}results.csv": [
        '"group","game","table","status","seat","player","place","score","points","time_outs","forfeited"',
        '"1A",1,"{0}","finished",1,"\'-ben",3,0,0.0,0,"yes"',
        '"1A",1,"{0}","finished",2,"Former player",2,0,0.0,0,"yes"',
        '"1A",1,"{0}","finished",3,"007",1,0,5.0,0,"no"',
        '"1A",2,"{1}","overridden",1,"Former player",1,0,3.5,0,"no"',
        '"1A",2,"{1}","overridden",2,"Jürgen",1,0,3.5,0,"no"',
        '"1A",2,"{1}","overridden",3,"\'-ben",3,0,0.0,0,"no"',
        '"1A",3,"{2}","overridden",1,"Jürgen",1,0,2.333,0,"no"',
        '"1A",3,"{2}","overridden",2,"007",1,0,2.333,0,"no"',
        '"1A",3,"{2}","overridden",3,"Former player",1,0,2.333,0,"no"',
        '"1A",4,"{3}","playing",1,"007","","","",0,"no"',
        '"1A",4,"{3}","playing",2,"\'-ben","","","",0,"no"',
        '"1A",4,"{3}","playing",3,"Jürgen","","","",0,"no"',
    ],
    "/players/Jürgen/games.csv": [
        '"finished","game","players","opponents","result","place","score","rating","change","link"',
        '"2030-01-20 12:01:00+00:00","Comet",3,"007, Former player","shared",1,0,"","",'
        '"http://testserver/tables/{2}/"',
        '"2030-01-20 12:00:00+00:00","Comet",3,"Former player, -ben","shared",1,0,"","",'
        '"http://testserver/tables/{1}/"',
    ],
}


@pytest.fixture
def codes(time_machine, ada):
    """The tables' codes in a season with shared places, a forfeit and a deleted account."""
    time_machine.move_to("2030-01-20 12:00 +0000", tick=False)
    names = ["Jürgen", "-ben", "007", "gone"]
    players = [User.objects.create(pk=9000 + index, username=name) for index, name in enumerate(names)]
    league = found(ada, players, seats=3)
    league.seasons.update(seed="fixed")
    close_signup(league)
    run_all_due()
    first, second, *_ = games(league, players[0])
    use(league, ada, "override", first, [1, 1, 3])
    time_machine.shift(60)
    use(league, ada, "override", second, [1, 1, 1])
    third = games(league)[0]
    for user in players[1], players[3]:  # Both at once, before a bot can move for the first.
        play.resign(third.table.code, user, seat_of(third, user).number)
    delete_account(players[3])
    run_all_due()
    return [game.table.code for game in games(league)]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_plain_address_gives_the_same_bytes_in_any_language(client, codes, language):
    for address, lines in RELEASED.items():
        response = client.get(address, headers={"Accept-Language": language})
        expected = "".join(f"{line}\r\n" for line in lines).format(*codes)
        assert response.content == expected.encode("utf-8-sig")
        assert response["Content-Type"] == "text/csv; charset=utf-8"


@pytest.mark.parametrize(("language", "points"), [("en", ["5.83", "3.5"]), ("de", ["5,83", "3,5"])])
def test_a_page_links_to_files_that_excel_opens_in_columns(client, codes, language, points):
    def downloads(page):
        headers = {"Accept-Language": language}
        for link in re.findall(r'href="([^"]+\.csv[^"]*)"', client.get(page, headers=headers).text):
            content = client.get(html.unescape(link), headers=headers).content
            assert content.startswith(codecs.BOM_UTF16_LE)
            yield list(csv.DictReader(io.StringIO(content.decode("utf-16")), dialect=csv.excel_tab))

    standings, results = downloads(SEASON)
    assert [row["player"] for row in standings] == ["'007", "Jürgen", "'-ben", "Former player"]
    assert [standings[1]["points"], results[3]["points"]] == points
    [played] = downloads("/players/Jürgen/?opponent=007")
    assert [(row["finished"], row["result"]) for row in played] == [("2030-01-20 12:01:00", "shared")]
