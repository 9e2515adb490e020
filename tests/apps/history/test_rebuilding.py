from datetime import timedelta
from importlib import import_module
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import DataError, connection
from django.utils import timezone

from accounts.deletion import delete_account
from games.apps.history import counting, jobs
from games.apps.history.models import Outcome, Rating, Rivalry, Tally
from games.apps.tables.models import Table
from games.infra.jobs.models import Task
from games.infra.jobs.running import run_all_due
from tests.apps.history.games import store, win
from tests.apps.history.test_ratings import assert_a_rebuild_changes_nothing, books, shown


@pytest.fixture
def refuse(monkeypatch):
    """Have the database refuse the outcomes of the tables whose ids are put in this set."""
    refused, store_rows = set(), Outcome.objects.bulk_create

    def bulk_create(rows, **how):
        if any(row.table_id in refused for row in rows):
            raise DataError("out of range")
        return store_rows(rows, **how)

    monkeypatch.setattr(Outcome.objects, "bulk_create", bulk_create)
    return refused


def test_a_table_that_cannot_be_stored_holds_up_no_other_and_is_alone_to_blame(ada, ben, cleo, refuse):
    bad, good = win(ada, ben), win(ada, cleo)
    refuse.add(bad.pk)
    jobs.COUNT.run(str(good.pk))
    assert shown(ada, ben, cleo) == [1553, 1500, 1447]
    with pytest.raises(DataError):
        jobs.COUNT.run(str(bad.pk))

    refuse.clear()
    run_all_due()
    assert ada.outcomes.get(table=bad).rating == 1553  # It has taken its place before the later game.
    assert_a_rebuild_changes_nothing()


def test_a_rebuild_leaves_out_a_table_that_cannot_be_stored_and_names_it(ada, ben, cleo, refuse, caplog):
    bad, _ = win(ada, ben), win(ada, cleo)
    refuse.add(bad.pk)
    call_command("rebuild_history")
    assert shown(ada, ben, cleo) == [1553, 1500, 1447]
    assert ada.tallies.get().games == 1
    assert [record.args for record in caplog.records] == [(bad.pk,)]


def test_games_that_end_in_one_instant_are_rated_in_the_order_of_a_rebuild(ada, ben, clock):
    first, second = win(ada, ben), win(ben, ada)
    counting.count("comet", [second.pk])
    counting.count("comet", [first.pk])
    run_all_due()
    assert ada.outcomes.get(table=first).rating == 1553
    assert_a_rebuild_changes_nothing()


@pytest.fixture
def long_history(transactional_db, ada, ben, cleo, monkeypatch):
    """Twelve games, which are four batches. All their ratings are wrong."""
    monkeypatch.setattr(counting, "BATCH_SIZE", 3)
    store([[ada, ben], [ben, cleo], [cleo, ada], [ada, cleo]] * 3)
    right = books()
    Rating.objects.update(mu=0)
    Outcome.objects.update(mu_after=0)
    return right


def between_transactions(act):
    """Call `act` before each query that is made outside a transaction, where a move could be made."""
    busy = []

    def watch(execute, *query):
        if not connection.in_atomic_block and not busy and query[0].startswith("SELECT"):
            busy.append(True)
            act()
            busy.clear()
        return execute(*query)

    return connection.execute_wrapper(watch)


@pytest.mark.parametrize("cause", ["the command", "an overtaken game"])
def test_a_rebuild_writes_a_batch_at_a_time_and_all_ratings_at_once(long_history, ada, ben, cause):
    if cause == "an overtaken game":
        late = win(ada, ben)
        Table.objects.filter(pk=late.pk).update(finished_at=timezone.now() - timedelta(days=500))
        jobs.COUNT.run(str(late.pk))
    seen = []

    def look():
        seen.append((Outcome.objects.filter(mu_after=0).count(), shown(ada, ben)))

    with between_transactions(look):
        look()
        call_command("rebuild_history") if cause == "the command" else run_all_due()
    look()
    left, ratings = zip(*seen, strict=True)
    assert (left[0], left[-1]) == (24, 0)
    assert max(before - after for before, after in pairwise(left)) == 2 * 3
    assert set(map(tuple, ratings)) == {tuple(ratings[0]), tuple(ratings[-1])}
    assert_a_rebuild_changes_nothing()


def test_games_that_end_all_through_a_rebuild_are_taken_in(long_history, ada, ben, cleo):
    Tally.objects.update(games=99)
    Rivalry.objects.all().delete()
    looks = []

    def end_a_game():
        looks.append(None)
        if len(looks) % 5 == 0 and len(looks) <= 60:
            jobs.COUNT.run(str(win(ben, ada).pk))

    with between_transactions(end_a_game):
        call_command("rebuild_history")
    assert ben.ratings.get().games == ben.outcomes.count() > 10
    assert_a_rebuild_changes_nothing()


def test_an_account_can_be_deleted_during_a_rebuild(long_history, ada, ben):
    def leave():
        if ada.pk and not Outcome.objects.filter(mu_after=0).exists():
            delete_account(ada)
            ada.pk = None

    with between_transactions(leave):
        call_command("rebuild_history")
    assert ada.pk is None
    assert Rating.objects.count() == 2
    assert_a_rebuild_changes_nothing()


def test_a_rebuild_is_done_again_if_counted_rows_were_edited_meanwhile(long_history):
    def edit():
        with counting.editing("comet"):
            pass

    with between_transactions(edit):
        call_command("rebuild_history")
    assert Task.objects.filter(job="history.rebuild", key="comet").exists()


def test_upgrading_works_the_ratings_out_again_and_keeps_the_results(ada, ben):
    table = win(ada, ben)
    run_all_due()
    right = books()
    Rating.objects.update(mu=0)
    migration = import_module("games.apps.history.migrations.0002_rate_ties_again")
    migration.schedule_rebuild(apps, SimpleNamespace(connection=connection))
    run_all_due()
    assert books() == right
    assert Table.objects.get().result == table.result
