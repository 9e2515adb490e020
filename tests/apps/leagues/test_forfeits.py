"""What resigning and leaving cost, and how a withdrawal is undone."""

import pytest

from games.apps.leagues import entering
from games.apps.tables.exceptions import Refused
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.steps import (
    DAY,
    accounts,
    games,
    news_of,
    resign,
    rows,
    season,
    seat_of,
    started,
    text,
    use,
    wait,
)
from tests.playing import fresh, move

HOME = "/leagues/ice-cup/"


@pytest.fixture
def league(clock, ada, ben):
    """Ben has four games at tables of two. Ada organises, and does not play."""
    return started(ada, [ben, *accounts(4)], options={"ice": "30"})


def withdraw_by_resigning(league, user):
    for game in games(league, user)[:2]:
        resign(game, user)
    assert rows(league)[user.username].withdrawn


def still_playing(league, user):
    return [seat_of(game, user).active for game in games(league, user)]


def test_resigning_an_unplayed_game_is_one_forfeit_even_if_someone_waits(clock, league, ben, cleo):
    entering.enter(league, cleo)
    resign(games(league, ben)[0], ben)
    wait(clock, DAY)
    assert still_playing(league, ben) == [False, True, True, True]
    assert (rows(league)["ben"].forfeits, league.actions.count()) == (1, 0)


def test_a_time_out_in_a_voided_game_is_no_ground_for_a_substitute(clock, ada, ben, cleo):
    league = started(ada, [ben, cleo], options={"ice": "30"})
    wait(clock, 3 * DAY)
    use(league, ada, "void", games(league)[0])
    entering.enter(league, *accounts(1))
    run_all_due()
    assert set(rows(league)) == {"ben", "cleo"}


def test_a_substitute_is_told_and_the_log_gives_the_true_reason(client, league, ben, cleo):
    entering.enter(league, cleo)
    entering.leave(league, ben, forfeit=True)
    run_all_due()
    assert news_of(cleo) == [
        "A place has come free for you in Ice Cup, season 1. You are in group 1A, and your games have begun."
    ]
    log = text(client.get(f"{HOME}log/"))
    assert "The league replaced ben with cleo. They left before their first move." in log


def test_the_resign_page_says_what_follows(client, league, ben):
    client.force_login(ben)
    first, second, *_ = games(league, ben)
    page = text(client.get(f"/tables/{first.table.code}/resign/"))
    assert "Your other games go on. 1 more forfeit would withdraw you" in page
    resign(first, ben)
    page = text(client.get(f"/tables/{second.table.code}/resign/"))
    assert "you are withdrawn from season 1" in page
    assert "Your 2 other running games in this league are forfeited too." in page
    assert "start again in the bottom tier" in page


def test_the_leave_form_says_what_follows(client, clock, league, ben):
    client.force_login(ben)
    page = text(client.get(HOME))
    for cost in ("cannot come back to it", "Your 4 running games are forfeited", "a substitute may take"):
        assert cost in page
    wait(clock, 70 * DAY)
    entering.enter(league, ben)
    assert "Sit this season out A season off costs you a tier." in text(client.get(HOME))


@pytest.mark.parametrize(
    ("ruling", "values", "first_runs"),
    [("void", (), False), ("override", ([1, 1],), False), ("restart", (), True)],
)
def test_a_ruling_that_removes_a_forfeit_reinstates_the_player(league, ada, ben, ruling, values, first_runs):
    withdraw_by_resigning(league, ben)
    use(league, ada, ruling, games(league, ben)[0], *values)

    row = rows(league)["ben"]
    assert (row.withdrawn, row.forfeits) == (False, 1)
    assert still_playing(league, ben) == [first_runs, False, True, True]
    assert not any("You are withdrawn" in line for line in news_of(ben))
    assert "2 games that the withdrawal forfeited begin again" in news_of(ben)[0]
    last = games(league, ben)[-1]
    rival = last.table.seats.exclude(user=ben).get().user
    assert (
        news_of(rival)[0]
        == f"ben is no longer withdrawn from Ice Cup, so your game {last.number} begins again."
    )
    assert str(league.actions.first()) == "The league reinstated ben."


def test_a_reinstated_player_can_be_withdrawn_again(league, ada, ben):
    withdraw_by_resigning(league, ben)
    use(league, ada, "void", games(league, ben)[0])
    resign(games(league, ben)[2], ben)
    assert still_playing(league, ben) == [False] * 4
    assert news_of(ben)[0].startswith("You are withdrawn from Ice Cup, season 1 after 2 forfeits.")
    assert not any("no longer withdrawn" in line for line in news_of(ben))


def test_reinstating_takes_from_nobody_a_game_that_they_have_moved_in(clock, ada, ben):
    league = started(ada, [ben, *accounts(3)], seats=4, options={"ice": "30"})
    leading, *others = sorted(games(league, ben), key=lambda game: seat_of(game, ben).number)
    played, *resigned = others
    move(played.table, 0, "take 1")
    for game in resigned:
        resign(game, ben)
    use(league, ada, "void", resigned[0])

    now = {game.pk: game for game in games(league, ben)}
    assert (now[played.pk].table, fresh(played.table).status) == (played.table, "playing")
    assert seat_of(now[played.pk], ben).forfeited
    assert seat_of(now[leading.pk], ben).active
    assert not rows(league)["ben"].withdrawn
    assert "1 game cannot begin again, and stays forfeited." in news_of(ben)[0]


def test_a_game_that_would_be_forfeited_at_once_is_not_restarted(league, ada, ben):
    withdraw_by_resigning(league, ben)
    game = games(league, ben)[-1]
    with pytest.raises(Refused, match="With ben withdrawn, the new game would be forfeited at once"):
        use(league, ada, "restart", game)
    assert games(league, ben)[-1].table == game.table


def test_a_ruling_does_not_bring_back_a_player_who_left(league, ada, ben):
    resign(games(league, ben)[0], ben)
    entering.leave(league, ben, forfeit=True)
    use(league, ada, "void", games(league, ben)[0])
    use(league, ada, "remove", ben)
    use(league, ada, "admit", ben)
    assert (rows(league)["ben"].withdrawn, still_playing(league, ben)) == (True, [False] * 4)


def test_admitting_a_removed_player_reinstates_them(league, ada, ben):
    use(league, ada, "remove", ben)
    use(league, ada, "admit", ben)
    assert (rows(league)["ben"].withdrawn, still_playing(league, ben)) == (False, [True] * 4)
    assert not any("You were removed" in line for line in news_of(ben))


def test_after_the_season_a_ruling_reinstates_without_new_games(clock, league, ada, ben):
    withdraw_by_resigning(league, ben)
    first = games(league, ben)[0]
    wait(clock, 70 * DAY)
    use(league, ada, "void", first)
    assert (season(league).number, rows(league, 1)["ben"].withdrawn) == (2, False)
    assert not ben.seats.filter(active=True).exists()


def test_the_ruling_forms_say_what_follows(client, league, ada, ben):
    withdraw_by_resigning(league, ben)
    client.force_login(ada)
    page = text(client.get(f"{HOME}organise/", {"game": games(league, ben)[0].pk}))
    assert (
        "ratings stays. It reinstates ben, who is withdrawn. A game that their withdrawal forfeited" in page
    )
    running = next(game for game in games(league) if game.table.status == "playing")
    assert "It ends for good, and is not rated." in text(client.get(f"{HOME}organise/", {"game": running.pk}))
