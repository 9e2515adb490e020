from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.apps.history import jobs, ratings
from games.apps.history.models import Outcome, Rating, Rivalry, Tally
from games.apps.tables import play
from games.apps.tables.models import Table
from games.infra.jobs.running import run_all_due
from tests.apps.history.games import finish, store, win
from tests.playing import play_out, start


def shown(*users):
    return [round(rating) for rating in ratings.for_users(users, "comet").values()]


def books():
    """Everything that a rebuild must bring back."""
    return [
        sorted(model.objects.values_list(*(field.attname for field in model._meta.fields[1:])), key=repr)
        for model in (Rating, Outcome, Tally, Rivalry)
    ]


def assert_a_rebuild_changes_nothing():
    before = books()
    Rating.objects.update(mu=0)
    Outcome.objects.all().delete()
    call_command("rebuild_history")
    assert books() == before


def test_a_win_moves_both_ratings_and_only_in_that_game(ada, ben, cleo):
    win(ada, ben)
    run_all_due()
    assert shown(ada, ben, cleo) == [1553, 1447, 1500]
    assert ratings.for_users([ada.pk], "moon") == {ada.pk: 1500}


def test_players_who_share_a_place_fare_alike(ada, ben, cleo):
    win(ada, ben, cleo)
    run_all_due()
    first, second, third = shown(ada, ben, cleo)
    assert first > 1500 > second == third


def test_a_game_is_counted_once_however_often_its_job_runs(ada, ben):
    table = win(ada, ben)
    for _ in range(3):
        jobs.COUNT.run(str(table.pk))
    assert shown(ada, ben) == [1553, 1447]
    assert ada.tallies.get().games == ada.rivalries.get().games == ada.ratings.get().games == 1


def test_a_game_is_applied_to_the_ratings_held_when_it_ends(ada, ben, cleo):
    slow = start(ben, ada, options={"ice": "6"})
    win(ada, cleo)
    finish(slow)
    jobs.COUNT.run(str(slow.pk))  # The later game's task happens to be claimed first.
    assert ada.outcomes.get(table=slow).rating - ada.outcomes.get(table=slow).rating_change == 1553
    run_all_due()
    assert_a_rebuild_changes_nothing()


def test_a_result_that_arrives_late_is_put_in_its_place(ada, ben):
    win(ada, ben)
    run_all_due()
    late = win(ben, ada)
    Table.objects.filter(pk=late.pk).update(finished_at=timezone.now() - timedelta(hours=1))
    run_all_due()
    assert ben.outcomes.get(table=late).rating == 1553
    assert_a_rebuild_changes_nothing()


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_reach_the_ratings_of_the_finishing_order(ada, ben, cleo):
    tables = [win(*users) for users in [(ada, ben), (ben, cleo), (cleo, ada), (ben, ada)] * 2]

    def work(table):
        jobs.COUNT.run(str(table.pk))
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, tables[::-1] + tables))
    assert Outcome.objects.count() == 16
    assert_a_rebuild_changes_nothing()


def test_games_with_bots_guests_or_hot_seats_and_abandoned_ones_are_unrated(ada, ben, make_user):
    play_out(start(ada, "easy"))
    win(ada, make_user("visitor", is_guest=True))
    win(ada, ada)
    abandoned = start(ada, ben)
    play.propose(abandoned.code, ada, "abandon")
    play.propose(abandoned.code, ben, "abandon")
    run_all_due()
    assert not Rating.objects.exists()
    assert [outcome.verdict for outcome in ada.outcomes.all()][:3] == ["abandoned", "practice", "won"]
    assert not ben.rivalries.exists()
    assert_a_rebuild_changes_nothing()


def test_deleting_an_account_changes_no_rating_even_after_a_rebuild(ada, ben, cleo):
    for users in [(ada, ben), (ada, cleo), (ben, ada), (cleo, ben)]:
        win(*users)
    run_all_due()
    before = shown(ben, cleo)
    delete_account(ada)
    assert_a_rebuild_changes_nothing()
    assert shown(ben, cleo) == before


def test_who_deletes_their_account_in_mid_game_loses_it_at_the_rating_they_held(ada, ben, cleo, make_user):
    win(ada, ben)
    run_all_due()
    start(ada, cleo)
    delete_account(ada)
    run_all_due()
    assert shown(cleo)[0] > 1553  # More than beating a newcomer gives.
    assert_a_rebuild_changes_nothing()


def test_the_result_screen_asks_for_the_changes_until_they_are_there(client, ada, ben):
    table = win(ada, ben)
    address = f"/tables/{table.code}/ratings/"
    assert address in client.get(table.get_absolute_url()).text
    assert address in client.get(address).text
    run_all_due()
    answer = client.get(address).text
    assert address not in answer
    assert "+53" in answer
    assert "-53" in answer


def test_the_leaderboard_ranks_settled_players_first_and_keeps_bots_apart(client, ada, ben, cleo, make_user):
    dan, eve = make_user("dan"), make_user("eve")
    bots = [make_user(name, bot="easy") for name in ("Vega", "Rigel")]
    store([[ben, ada]] * 5 + [[cleo, dan], [dan, eve], bots])
    User.objects.filter(pk=eve.pk).update(is_active=False)
    context = client.get("/leaderboards/?game=comet").context
    assert [rating.user for rating in context["page_obj"]] == [ben, ada, cleo, dan]
    assert [rating.user for rating in context["bots"]] == bots
    assert client.get("/leaderboards/").status_code == 200
    assert client.get("/leaderboards/?game=chess").status_code == 404
