"""A league follows a game's newest edition, such as Planetoria's card set, unless its organiser keeps one."""

import pytest

from games.apps.decks.services import create_deck
from games.apps.leagues.models import League, Season
from games.apps.leagues.terms import NUMBERS
from games.apps.tables.models import Table
from games.infra.jobs.running import run_all_due
from games.titles.registry import GAMES
from tests.apps.leagues.steps import close_signup, found, games, resign, season, text, use

USUAL = {name: getattr(League(), name) for name in NUMBERS} | {"name": "Ice Cup"}
STORED = {"cards": "1", "beginner": "no", "counters": "armed"}  # As 0.1.0 stored them, with no choice of set.


def stored_league(organiser, players, status):
    league = found(organiser, players, game="planetoria", options=STORED)
    Season.objects.update(options=STORED, status=status)
    if status == "starting":
        use(league, organiser, "extend", 1)  # Which calls the worker.
    return League.objects.get()


def change(as_user, by, cards):
    form = {"power": "change", "reason": "We agreed", "option_cards": cards, **USUAL}
    assert as_user(by).post("/leagues/ice-cup/organise/", form).status_code == 302


@pytest.mark.parametrize(("kept", "next_set"), [(None, "2"), ("1", "1")])
def test_a_running_season_keeps_its_set_and_the_next_moves_on(clock, as_user, ada, ben, cleo, kept, next_set):
    league = stored_league(ada, [ben, cleo], "starting")
    if kept:
        change(as_user, ada, kept)
    use(league, ada, "restart", games(league)[0])
    assert {table.options["cards"] for table in Table.objects.all()} == {"1"}
    for game in games(league):
        resign(game, ben)
    use(league, ada, "end_now")
    assert (season(league).number, season(league).table_options["cards"]) == (2, next_set)
    assert "Card set Set 1" in text(as_user(ben).get("/leagues/ice-cup/seasons/1/"))


def test_a_stored_sign_up_shows_the_newest_set_and_starts_with_it(clock, as_user, ada, ben, cleo):
    league = stored_league(ada, [ben, cleo], "signup")
    assert "Card set Set 2" in text(as_user(ben).get("/leagues/ice-cup/"))
    close_signup(league)
    run_all_due()
    change(as_user, ada, "1")
    assert season(league).table_options["cards"] == games(league)[0].table.options["cards"] == "2"


@pytest.mark.parametrize(("chosen", "kept"), [("", {}), ("1", {"cards": "1"}), ("2", {"cards": "2"})])
def test_a_founder_follows_the_newest_or_keeps_one(as_user, ada, chosen, kept):
    as_user(ada).post("/leagues/new/", {"game": "planetoria", "seats": 2, "option_cards": chosen, **USUAL})
    league = League.objects.get()
    assert (league.kept_editions, league.season.table_options["cards"]) == (kept, chosen or "2")


def test_an_entry_that_a_change_of_set_rules_out_says_what_to_change(as_user, ada, ben):
    league = found(ada, game="planetoria")
    create_deck(ben, "Raiders", GAMES["planetoria"].kits["Skarn Raid"].replace("Warlord", "Ravager"))
    as_user(ben).post("/leagues/ice-cup/enter/", {"kit": "Raiders"})
    change(as_user, ada, "1")
    page = text(as_user(ben).get(league.get_absolute_url()))
    assert "can no longer be played in this season. Ravager is not in this card set." in page
    page = text(as_user(ben).post("/leagues/ice-cup/enter/", {"kit": "Raiders"}, follow=True))
    assert "“Raiders” cannot be played here. Ravager is not" in page
    change(as_user, ada, "")
    assert "no longer be played" not in text(as_user(ben).get(league.get_absolute_url()))
    log = text(as_user(ben).get("/leagues/ice-cup/log/"))
    assert "ada set “Card set” to Set 1, for seasons yet to start." in log
    assert "ada has “Card set” follow the newest" in log
