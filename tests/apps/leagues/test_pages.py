import csv
import json
import re
from dataclasses import asdict

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from games.apps.leagues import entering, public, standings
from games.apps.leagues.models import IN_TURN, League
from games.apps.leagues.power_forms import NamesField
from games.apps.leagues.terms import NUMBERS
from games.apps.tables import play
from games.infra.jobs.running import run_all_due
from games.titles.registry import GAMES
from tests.apps.leagues.steps import DAY, accounts, found, games, rows, season, started, text, use, wait
from tests.playing import move

USUAL = {name: getattr(League(), name) for name in NUMBERS}
FORM = {"game": "comet", "name": "Ice Cup", "seats": 3, **USUAL}
HOME, ORGANISE = "/leagues/ice-cup/", "/leagues/ice-cup/organise/"


@pytest.fixture
def as_ada(client, ada):
    client.force_login(ada)
    return client


@pytest.fixture
def league(clock, ada, ben, cleo):
    """Cleo has won the only game."""
    league = started(ada, [ben, cleo])
    [game] = games(league)
    play.resign(game.table.code, ben, game.table.seats.get(user=ben).number)
    return league


def test_one_form_founds_a_league(as_ada):
    response = as_ada.post("/leagues/new/", FORM | {"option_ice": IN_TURN, "points": "4, 2, 1"}, follow=True)
    league = League.objects.get()
    assert (league.seats, league.options, league.points) == (3, {"ice": IN_TURN}, [4, 2, 1])
    assert "Sign-up is open" in text(response)
    assert "Your leagues Ice Cup" in text(as_ada.get("/leagues/")).replace("Comet ", "")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": " "}, "required"),
        ({"seats": 5}, "valid choice"),
        ({"points": "6/3"}, "Give 3 numbers"),
        ({"points": "0/3/6"}, "go down from there"),
        ({"points": "5/2.5/0"}, "whole numbers"),
        ({"cap_hours": 10}, "cannot be less"),
        ({"last_warning_hours": 24}, "less than the first warning"),
        ({"holiday_days": 31}, "less than or equal to 30"),
        ({"play_days": 10**9}, "less than or equal to 365"),
    ],
)
def test_a_bad_form_says_why(as_ada, change, complaint):
    assert complaint in text(as_ada.post("/leagues/new/", FORM | change))
    assert not League.objects.exists()


@pytest.mark.parametrize("slug", GAMES)
def test_the_form_offers_what_a_slow_game_allows_and_confirming_asks_for_the_kit(as_ada, slug):
    game = GAMES[slug]
    form = as_ada.get("/leagues/new/", {"game": slug}).context["form"]
    for option in game.options:
        field = form.fields.get(f"option_{option.name}")
        offered = {value for value, _ in field.choices} if field else set()
        assert (IN_TURN in offered, offered & set(option.live_only)) == (option.rotates, set())

    as_ada.post("/leagues/new/", FORM | {"game": slug, "seats": 2})
    name = list(game.kits)[-1] if game.kits else ""
    as_ada.post(f"{HOME}enter/", {"kit": name})
    entry = League.objects.get().season.entries.get()
    assert entry.kit == game.check_kit(game.kits.get(name, ""), entry.season.options)


def test_visitors_and_guests_read_but_do_not_join(client, league, make_user):
    assert "Sign up to join" in text(client.get(HOME))
    client.force_login(make_user("guest", is_guest=True))
    assert "signup" in client.post(f"{HOME}enter/").url
    assert "signup" in client.get("/leagues/new/").url


def test_without_the_link_one_asks_and_is_admitted(client, ada, ben):
    league = found(ada, by_invitation=True)
    client.force_login(ben)
    assert league.key not in client.get(HOME).text
    assert "Only the organiser" in text(client.post(f"{HOME}enter/", follow=True))
    assert "Play in season 1" in text(client.get(league.link))
    assert "You have asked" in text(client.post(f"{HOME}ask/", follow=True))
    use(league, ada, "admit", ben)
    assert "You are in season 1" in text(client.post(f"{HOME}enter/", follow=True))


def test_the_group_page_shows_fates_tie_breaks_and_links_each_game(client, ada):
    league = started(ada, accounts(8), seats=4)
    fixture = games(league)[0]
    move(fixture.table, 0, "take 2")
    with play.locked(fixture.table.code) as table:
        play.end(table, "stop")
    response = client.get(HOME)
    for words in ("★ Leader", "▼ Going down", "Ahead on the lot", "1 of 4 games over", "6 24", "1.33 19.33"):
        assert words in text(response)
    assert all(game.table.get_absolute_url() in response.text for game in games(league)[:4])

    client.force_login(games(league)[-1].table.seated[0].user)
    assert "Group 2A" in text(client.get(HOME))


def test_past_seasons_and_careers_name_the_champion(client, clock, league, cleo, django_assert_num_queries):
    wait(clock, 70 * DAY)
    assert "Season 1 cleo 2 points" in text(client.get(f"{HOME}seasons/"))
    assert "cleo won season 1" in text(client.get(HOME))
    assert "★ Champion" in text(client.get(f"{HOME}seasons/1/1A/"))
    started(cleo, [cleo, *accounts(2)], name="Second Cup")
    with django_assert_num_queries(4):
        career = render_to_string("leagues/_career.html", {"player": cleo})
    assert all(words in career for words in ("Ice Cup", "Second Cup", "champion", "1 title"))


@pytest.mark.parametrize(
    "path",
    ["seasons/9/", "seasons/1/9Z/", f"seasons/{10**30}/", "seasons/9/results.csv", "organise/?game=x²"],
)
def test_what_is_not_there_is_not_found(as_ada, league, path):
    assert as_ada.get(HOME + path).status_code == 404


def test_standings_and_results_export_as_csv(client, league):
    def download(name):
        lines = client.get(f"{HOME}seasons/1/{name}.csv").content.decode("utf-8-sig").splitlines()
        return {row["player"]: row for row in csv.DictReader(lines)}

    table, results = download("standings"), download("results")
    assert [(name, row["place"], row["points"]) for name, row in table.items()] == [
        ("cleo", "1", "2.0"),
        ("ben", "2", "0.0"),
    ]
    assert (results["ben"]["forfeited"], results["ben"]["table"]) == ("yes", games(league)[0].table.code)


def test_the_api_and_the_export_get_plain_data(league, cleo):
    assert [(one.slug, one.entrants, one.status) for one in public.leagues()] == [("ice-cup", 2, "playing")]
    [group] = asdict(public.league("ice-cup"))["groups"]
    assert [(row["player"], row["points"]) for row in group["standings"]] == [("cleo", 2), ("ben", 0)]
    assert public.league("ice-cup", 2) is public.league("other") is None
    assert json.loads(json.dumps(public.export_of(cleo)))["seasons"][0]["place"] == 1


def test_the_standings_page_asks_as_much_for_a_large_group_as_for_a_small_one(client, ada):
    started(ada, accounts(2), name="Small"), started(ada, accounts(7, "other"), name="Large")
    counts = []
    for slug in ("small", "small", "large"):
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/leagues/{slug}/")
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a table this small by choice.")
def test_standings_reach_every_row_through_an_index(league):
    group = season(league).groups.get()
    with CaptureQueriesContext(connection) as queries:
        standings.with_fates(group)
    with connection.cursor() as cursor:
        steps = [row[-1] for one in queries for row in cursor.execute(f"EXPLAIN QUERY PLAN {one['sql']}")]
    assert any("tables_seat" in step for step in steps)
    assert [step for step in steps if step.startswith("SCAN")] == []


def test_the_organisers_page_is_theirs_alone(client, league, ben):
    client.force_login(ben)
    assert client.get(ORGANISE).status_code == 403
    assert client.post(ORGANISE, {"power": "pause", "reason": "Ha"}).status_code == 403


def test_it_previews_the_groups_then_lists_low_clocks_and_games_not_begun(as_ada, clock, ada, ben, cleo):
    league = found(ada, [ben, cleo])
    assert re.search("Confirmed 2 ben, cleo Not confirmed 1 ada .* Group 1A", text(as_ada.get(ORGANISE)))
    wait(clock, 14 * DAY)
    table = games(league)[0].table
    assert (
        f"Low clocks 0 Everyone who is to move has more than a day. "
        f"Games not begun 1 1A, game 1 {table.names[0]} 3 d" in text(as_ada.get(ORGANISE))
    )
    move(table, 0, "rest")
    wait(clock, 2.5 * DAY)
    assert f"Low clocks 1 1A, game 1 {table.names[1]} 12 h Games not begun 0" in text(as_ada.get(ORGANISE))


def test_every_power_works_from_the_page_and_is_logged_in_public(as_ada, clock, ada, ben, cleo, make_user):
    league, dana = found(ada, [ben, cleo]), make_user("dana")

    def power(name, /, game=False, **fields):
        url = f"{ORGANISE}?game={games(league)[0].pk}" if game else ORGANISE
        assert f'value="{name}"' in as_ada.get(url).text
        response = as_ada.post(url, {"power": name, "reason": f"<i>{name}</i>", **fields})
        assert response.status_code == 302, response.context["refused"].errors
        run_all_due()
        assert league.actions.filter(by=ada).first().reason == f"<i>{name}</i>"

    power("invite", names="Dana; nobody")
    assert "send them the link: nobody" in text(as_ada.get(ORGANISE))
    power("swap", user="ben", other="@Cleo")
    power("change", **USUAL | {"name": "Ice Cup", "play_days": 30, "points": "3/0"})
    power("extend", days=2)
    power("start-now")
    entering.enter(league, dana)
    power("substitute", user="ben", other="dana")
    power("write", group="1A")
    power("pause")
    power("resume")
    power("add-time", game=True, hours=5, seat="1")
    power("void", game=True)
    power("restart", game=True)
    power("remove", user="dana")
    power("admit", user="dana")
    power("override", game=True, place_0=1, place_1=1)
    power("name-deputy", user="ben")
    assert rows(league)["cleo"].points == 1.5
    power("end-now")

    as_ada.logout()
    log = as_ada.get(f"{HOME}log/").text
    assert (log.count("&lt;i&gt;"), "<i>" in log) == (17, False)
    assert "ada changed “Points by place” to 3/0. ada changed “Days of play” to 30." in log


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"power": "pause", "reason": " "}, "required"),
        ({"power": "remove", "reason": "Kept", "user": "nobody"}, "Nobody here is called “nobody”"),
        ({"power": "swap", "reason": "Kept", "user": "ben", "other": "cleo"}, "only before the season"),
        ({"power": "invite", "reason": "Kept", "names": ",".join(map(str, range(2001)))}, "1 to 2,000 names"),
    ],
)
def test_a_refused_power_says_why_and_keeps_what_was_typed(as_ada, league, fields, complaint):
    response = as_ada.post(ORGANISE, fields)
    assert complaint in text(response)
    assert f'value="{fields["reason"]}"' in response.text
    assert not league.actions.exists()


@pytest.mark.parametrize(
    "pasted",
    [
        "ada\nben",
        "ada\r\nben\r\n",
        "ada\rben",
        "\ufeffada, ben,",
        "ada;ben;ADA",
        '"ada"\t“ben”',
        "@ada,\xa0@ben",
    ],
)
def test_names_can_be_pasted_as_they_come(pasted):
    assert NamesField().clean(pasted) == ["ada", "ben"]
