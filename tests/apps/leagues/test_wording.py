"""What a league stores and shows is so."""

import re

import pytest
from django.template.loader import render_to_string

from accounts.deletion import delete_account
from games.apps.leagues import entering
from games.apps.leagues.models import League
from games.apps.notices.models import Notice
from games.apps.tables.exceptions import NotYours, Refused
from tests.apps.leagues.steps import (
    DAY,
    accounts,
    found,
    games,
    news_of,
    resign,
    rows,
    season,
    started,
    text,
    use,
    wait,
)

HOME, ORGANISE = "/leagues/ice-cup/", "/leagues/ice-cup/organise/"
UNHURRIED = {"bank_hours": 720, "cap_hours": 720, "play_days": 10}


def verdicts(user):
    return [line for line in news_of(user) if "champion" in line or "You came" in line]


def test_a_ruling_on_a_finished_season_tells_the_old_champion_and_the_new(clock, ada, ben, cleo):
    league = started(ada, [ben, cleo])
    [game] = games(league)
    resign(game, cleo)
    wait(clock, 70 * DAY)
    use(league, ada, "override", game, [1 if seat.user == cleo else 2 for seat in game.table.seated])
    assert verdicts(ben) == ["A ruling has changed how Ice Cup, season 1 ended. You came 2nd in group 1A."]
    assert verdicts(cleo) == ["A ruling has changed how Ice Cup, season 1 ended. You are the champion!"]


@pytest.mark.slow
def test_it_also_tells_those_of_another_group_whose_tier_it_changes(clock, ada):
    league = started(ada, accounts(28), group_size=4, **UNHURRIED)  # Four go down from the second tier.
    one, other = season(league).groups.filter(tier=2)
    quitters = [entry.user for entry in one.entries.filter(lot__gt=0)]
    for user in quitters[1:]:
        entering.leave(league, user, forfeit=True)
    League.objects.get().seasons.update(forfeit_limit=1)
    [game] = [game for game in games(league, quitters[0]) if game.table.status == "playing"]
    resign(game, quitters[0])
    wait(clock, 10 * DAY)
    third = other.entries.get(lot=2).user
    assert verdicts(third) == [f"Ice Cup, season 1 is over. You came 3rd in group {other.name}."]

    use(league, ada, "override", game, [1, 1])
    assert "You go down" in verdicts(third)[0]
    assert verdicts(other.entries.get(lot=0).user)[0].startswith("Ice Cup, season 1 is over.")


def test_nobody_leads_or_wins_without_a_game(client, clock, ada, ben, cleo):
    league = started(ada, [ben, cleo])
    use(league, ada, "void", games(league)[0])
    page = text(client.get(HOME))
    assert "★ Leader" not in page
    assert "1st" not in "".join(
        render_to_string("leagues/_career.html", {"player": one}) for one in (ben, cleo)
    )
    wait(clock, 70 * DAY)
    assert "No champion" in text(client.get(f"{HOME}seasons/"))
    assert not any("champion" in line for user in (ben, cleo) for line in news_of(user))


@pytest.mark.parametrize("begun", [False, True])
def test_a_paused_league_names_no_date_to_come(client, time_machine, ada, ben, cleo, begun):
    time_machine.move_to("2030-01-20 12:00 +0000", tick=False)
    league = (started if begun else found)(ada, [ben, cleo], substitute_days=20)
    use(league, ada, "pause")
    client.force_login(ada)
    said = [text(client.get(path)) for path in (HOME, ORGANISE, f"{HOME}seasons/", "/leagues/")]
    assert re.findall(r"\d+ (?:Feb|Mar|Apr)|by itself on", " ".join(said + news_of(ben))) == []


def test_every_time_is_given_with_its_zone(client, clock, ada, ben, make_user):
    dana = make_user("dana", time_zone="Asia/Tokyo")
    league = found(dana, [ada, ben])
    client.force_login(dana)
    said = []
    for days in (13, 1):
        wait(clock, days * DAY)
        use(league, dana, "invite", [make_user(f"guest{days}").username])
        said += [text(client.get(path)) for path in (HOME, ORGANISE, f"{HOME}log/")] + news_of(dana)
    assert set(re.findall(r"\d\d:\d\d(.{0,4})", " ".join(said))) == {" JST"}
    assert re.search(r"run until .*\d\d:\d\d UTC\.$", news_of(ben)[0])


def test_no_notice_keeps_a_date_that_has_moved(time_machine, ada, ben, cleo):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    league = found(ada, [ben, cleo])
    wait(time_machine, 13 * DAY)
    assert "15 Jan" in news_of(ada)[0]
    use(league, ada, "extend", 7)
    assert news_of(ada) == [
        "Sign-up for Ice Cup, season 1 is now open until Tue 22 Jan, 12:00 UTC. Then the games begin."
    ]
    use(league, ada, "start_now")
    assert news_of(ada) == []
    use(league, ada, "extend", 1)
    assert news_of(ben) == [
        "The clocks are running in Ice Cup, season 1, which now ends on Tue 26 Mar, 12:00 UTC."
    ]


def test_a_request_to_join_goes_once_it_is_answered(ada, ben):
    league = found(ada, by_invitation=True)
    entering.ask_to_join(league, ben)
    assert news_of(ada) == ["ben asks to join Ice Cup."]
    use(league, ada, "admit", ben)
    assert news_of(ada) == []


def test_a_running_season_shows_the_clock_that_its_games_have(client, ada, ben, cleo):
    started(ada, [ben, cleo])
    League.objects.update(bank_hours=5)
    assert "Clock 72 h, plus 24 h" in text(client.get(HOME))


def test_a_deputy_cannot_put_the_organiser_out(ada, ben, cleo, make_user):
    league = started(ada, [ada, cleo], deputy=ben)
    entering.enter(league, dana := make_user("dana"))
    with pytest.raises(NotYours, match="cannot remove or replace the organiser"):
        use(league, ben, "remove", ada)
    with pytest.raises(NotYours, match="cannot remove or replace the organiser"):
        use(league, ben, "substitute", ada, dana)
    assert not rows(league)["ada"].withdrawn


def test_nobody_is_both_removed_and_in_office(ada, ben):
    league = found(ada, [ben], deputy=ben)
    with pytest.raises(Refused, match="cannot remove yourself"):
        use(league, ada, "remove", ada)
    use(league, ada, "remove", ben)
    assert League.objects.get().deputy is None
    with pytest.raises(Refused, match="Admit them first"):
        use(league, ada, "name_deputy", ben)


def test_who_has_left_the_league_hears_no_more(ada, ben, cleo):
    league = started(ada, [ben, cleo])
    entering.leave(league, ben, for_good=True, forfeit=True)
    use(league, ada, "write", season(league).groups.get(), reason="Good luck")
    assert ["Good luck" in news_of(user)[0] for user in (ben, cleo)] == [False, True]


def test_a_season_does_not_stay_paused_for_an_organiser_who_is_gone(clock, ada, ben, cleo):
    league = started(ada, [ben, cleo])
    use(league, ada, "pause")
    delete_account(ada)
    wait(clock, 70 * DAY)
    assert season(league).number == 2


def test_notices_and_acts_are_stored_as_facts_and_lose_a_deleted_name(clock, ada, ben, cleo, make_user):
    league = started(ada, [ben, cleo])
    entering.enter(league, dana := make_user("dana"))
    use(league, ada, "substitute", ben, dana)
    use(league, ada, "void", games(league)[0], reason="As ben asked")
    stored = [notice.message for notice in Notice.objects.filter(kind="league")]
    assert all(message["key"].startswith("league-") for message in stored)
    assert league.actions.first().message == {"key": "league-act-voided", "game": 1, "group": "1A"}

    delete_account(ben), delete_account(ada)
    assert not re.search(r"\b(ada|ben)\b", " ".join([*news_of(cleo), *map(str, league.actions.all())]))
    assert len(news_of(cleo)) == 3
