"""A game in a package of its own. The site finds Comet through the entry point in `tests/installed`."""

from games.apps.history.models import Rating
from games.apps.tables.models import Table
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.steps import close_signup, games, rows
from tests.playing import play_out


def test_a_new_game_gets_tables_bots_history_and_leagues(client, ada, ben):
    client.force_login(ada)
    assert "Take the ice before it melts." in client.get("/rules/").text

    form = {"game": "comet", "seats": 2, "player_2": "normal", "option_ice": "6", "clock": "slow"}
    assert 'data-tap="comet"' in client.post("/tables/new/", form, follow=True).text
    table = play_out(Table.objects.get())
    assert table.result["ending"] == "played"
    assert "Normal bot" in client.get(f"/tables/{table.code}/replay/").text
    assert table.code in client.get("/players/ada/").text

    terms = client.get("/leagues/new/?game=comet").context["form"]
    form = {field.name: field.value() or "" for field in terms} | {"name": "Ice Cup", "seats": 2}
    league = client.post("/leagues/new/?game=comet", form, follow=True).context["league"]
    for user in (ada, ben):
        client.force_login(user)
        client.post(f"{league.get_absolute_url()}enter/")
    close_signup(league)
    run_all_due()
    [fixture] = games(league)
    places = {seat.name: seat.place for seat in play_out(fixture.table).seated}
    assert {name: row.place for name, row in rows(league).items()} == places
    points = {(1, 2): [2, 0], (2, 1): [0, 2], (1, 1): [1, 1]}[places["ada"], places["ben"]]
    assert [rows(league)[name].points for name in ("ada", "ben")] == points
    assert Rating.objects.filter(game="comet", games=1).count() == 2
