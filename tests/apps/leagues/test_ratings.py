"""Anyone can found a league, so no power may move a rating."""

import pytest
from django.utils import timezone

from games.apps.history.models import Outcome, Rating
from games.apps.tables.models import Seat
from tests.apps.leagues.steps import DAY, HOUR, accounts, games, news_of, resign, rows, started, use, wait
from tests.playing import fresh, move, play_out

UNHURRIED = {"bank_hours": 720, "cap_hours": 720, "options": {"ice": "30"}}


def ratings():
    return dict(Rating.objects.filter(games__gt=0).values_list("user__username", "mu"))


def under_way(ada, players, **terms):
    """A league whose first game has a leader, and whose players have all seen their games."""
    league = started(ada, players, **UNHURRIED | terms)
    Seat.objects.update(opened=True)
    move(games(league)[0].table, 0, "take 2")
    return league


@pytest.mark.parametrize("seats", [2, 3])
def test_a_removal_moves_no_rating(clock, ada, ben, seats):
    rival, *_ = others = accounts(seats - 1)
    league = under_way(ada, [ben, *others], seats=seats, options={"ice": "6"})
    use(league, ada, "remove", ben)
    for game in games(league):
        play_out(game.table)
    assert Outcome.objects.filter(user=rival).count() == len(games(league))
    assert (ratings(), rows(league)[rival.username].played) == ({}, len(games(league)))
    assert any("count for the league, but not for ratings" in line for line in news_of(rival))


def test_restarting_a_lost_game_does_not_rate_it_twice(clock, ada, ben, cleo):
    league = under_way(ada, [ben, cleo])
    resign(games(league)[0], ben)
    once = ratings()
    use(league, ada, "restart", games(league)[0])
    resign(games(league)[0], ben)
    assert ratings() == once != {}


@pytest.mark.parametrize(
    ("days", "powers", "rated"),
    [
        pytest.param(28, [], True, id="the end that was set at the start"),
        pytest.param(1, [], False, id="a season too short to play a game"),
        pytest.param(28, [("extend", 1)], False, id="an end moved by extending"),
        pytest.param(28, [("pause",), ("resume",)], False, id="an end moved by pausing"),
    ],
)
def test_a_game_stopped_at_a_moment_of_the_organisers_choosing_is_not_rated(
    clock, ada, ben, cleo, days, powers, rated
):
    league = under_way(ada, [ben, cleo], play_days=days)
    table = games(league)[0].table
    for power in powers:
        use(league, ada, *power)
    wait(clock, (days + 1) * DAY)
    assert (fresh(table).result["ending"], rows(league, 1)[table.names[0]].points) == ("stop", 2)
    assert bool(ratings()) == rated


def test_ending_a_pause_catches_nobody_out(clock, ada, ben, cleo):
    league = started(ada, [ben, cleo])
    table = games(league)[0].table
    wait(clock, 71 * HOUR)
    use(league, ada, "pause")
    wait(clock, 30 * DAY)
    use(league, ada, "resume")
    seat = fresh(table).seated[0]
    assert seat.deadline == timezone.now() + DAY
    assert news_of(seat.user)[0].startswith("The clocks are running in Ice Cup, season 1")


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("power", "values", "marked"),
    [
        ("void", (), ("void", [])),
        ("restart", (), ("restarted", [])),
        ("override", ([9, 5],), ("placed", [2, 1])),
    ],
)
def test_a_ruling_marks_the_table_and_leaves_ratings_alone(
    clock, ada, ben, cleo, finished, power, values, marked
):
    league = under_way(ada, [ben, cleo])
    [game] = games(league)
    if finished:
        resign(game, ben)
    before = ratings()
    use(league, ada, power, game, *values)
    table = fresh(game.table)
    assert ((table.ruling, table.ruled_places), table.status, ratings()) == (marked, "finished", before)
