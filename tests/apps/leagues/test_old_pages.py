"""A form that is sent after the league has changed under it."""

import html
import re

import pytest

from games.apps.leagues import entering
from games.apps.leagues.models import League
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.steps import (
    DAY,
    accounts,
    found,
    games,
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


def fields_of(response, mark):
    """What a browser would send for the form that holds this text."""
    [form] = [form for form in re.findall(r"<form.*?</form>", response.text, re.S) if mark in form]
    fields = {}
    for tag in re.findall(r"<input[^>]*>", form):
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        if attributes["type"] != "radio" or " checked" in tag:
            fields[attributes["name"]] = html.unescape(attributes.get("value", ""))
    return fields


class Tab:
    """One of the organiser's forms, left open."""

    def __init__(self, client, power, game=None):
        self.client, self.mark = client, f'name="power" value="{power}"'
        self.url = f"{ORGANISE}?game={game.pk}" if game else ORGANISE
        self.fields = fields_of(client.get(self.url), self.mark)

    def send(self, **typed):
        response = self.client.post(self.url, self.fields | {"reason": "Typed"} | typed)
        run_all_due()
        return response

    def is_refused(self, **typed):
        acts = League.objects.get().actions.count()
        response = self.send(**typed)
        assert (response.status_code, League.objects.get().actions.count()) == (200, acts)
        self.fields = fields_of(response, self.mark)
        return "Things have changed since you opened the page" in response.text and "Typed" in response.text


@pytest.fixture
def as_ada(client, clock, ada):
    client.force_login(ada)
    return client


def test_the_settings_form_keeps_what_the_deputy_changed(as_ada, ada, ben):
    found(ada, deputy=ben)
    tab = Tab(as_ada, "change")
    League.objects.update(play_days=30, by_invitation=True, points=[3, 1], about="New words")
    assert tab.send(group_size=5, about="", **{"initial-about": ""}).status_code == 302
    now = League.objects.values_list("group_size", "play_days", "by_invitation", "points", "about").get()
    assert now == (5, 30, True, [3, 1], "New words")


def test_more_days_of_sign_up_do_not_become_more_days_of_play(as_ada, clock, ada, ben, cleo):
    league = found(ada, [ben, cleo])
    tab = Tab(as_ada, "extend")
    wait(clock, 14 * DAY)
    end = season(league).ends_at
    assert tab.is_refused(days=7)
    assert tab.send(days=7).status_code == 302
    assert season(league).ends_at == end + 7 * DAY


@pytest.mark.parametrize(
    ("power", "typed"), [("extend", {"days": 7}), ("swap", {"user": "player0", "other": "player1"})]
)
def test_what_the_deputy_has_just_done_is_not_done_again(as_ada, ada, ben, power, typed):
    players = accounts(2)
    league = found(ada, players, deputy=ben)
    tab = Tab(as_ada, power)
    use(league, ben, power, *([7] if power == "extend" else players))
    assert tab.is_refused(**typed)


def test_a_removal_from_sign_up_does_not_forfeit_games_that_have_begun_since(as_ada, clock, ada, ben, cleo):
    league = found(ada, [ben, cleo])
    tab = Tab(as_ada, "remove")
    wait(clock, 14 * DAY)
    assert tab.is_refused(user="ben")
    assert not rows(league)["ben"].withdrawn


@pytest.mark.parametrize("meanwhile", ["restarted", "overridden", "finished"])
def test_a_ruling_does_not_hit_a_game_that_has_changed(as_ada, ada, ben, meanwhile):
    players = accounts(2)
    league = started(ada, players, deputy=ben)
    [game] = games(league)
    tab = Tab(as_ada, "void", game)
    if meanwhile == "restarted":
        use(league, ben, "restart", game)
    elif meanwhile == "overridden":
        use(league, ben, "override", game, [1, 2])
    else:
        resign(game, players[0])
    assert tab.is_refused()
    assert not games(league)[0].void


def next_season(league, clock, players):
    wait(clock, 10 * DAY)
    for player in players:
        entering.enter(league, player)
    wait(clock, 14 * DAY)


def test_a_message_does_not_go_to_the_next_seasons_group(as_ada, clock, ada, ben, cleo):
    league = started(ada, [ben, cleo], **UNHURRIED)
    tab = Tab(as_ada, "write")
    next_season(league, clock, [ben, cleo])
    assert tab.is_refused(group="1A")


def test_withdrawing_from_one_season_does_not_forfeit_the_next(client, clock, ada, ben, cleo):
    league = started(ada, [ben, cleo], **UNHURRIED)
    client.force_login(ben)
    fields = fields_of(client.get(HOME), "Withdraw from this season")
    next_season(league, clock, [ben, cleo])
    assert "Season 1 is over, so nothing was changed" in text(
        client.post(f"{HOME}leave/", fields, follow=True)
    )
    assert not rows(league)["ben"].withdrawn
