"""A voyage's lock where it is a row. `python -m tests.on_postgres` runs these."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.deletion import delete_account
from games.apps.tables import play
from games.apps.tables.models import Table
from games.apps.voyages import services
from games.infra.jobs.running import run_all_due
from tests.apps.leagues.test_lock_order import run_until_it_waits
from tests.playing import start

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL locks rows."),
]


@pytest.fixture
def voyage(ada, ben, cleo):
    """Its first game is over, and its second table is not open yet."""
    table = start(ada, ben, cleo, game="moon")
    voyage = services.begin(table)
    for number, user in enumerate((ada, ben)):
        play.resign(table.code, user, number)
    return voyage


def while_the_next_table_opens(voyage, function, *arguments):
    with ThreadPoolExecutor() as pool, transaction.atomic():
        services.advance(voyage.pk)
        task = run_until_it_waits(pool, function, *arguments)
    task.result()
    run_all_due()


def test_two_workers_that_open_the_next_table_make_one(voyage):
    while_the_next_table_opens(voyage, services.advance, voyage.pk)
    assert (Table.objects.count(), len(voyage.table_of(2).seated)) == (2, 3)


@pytest.mark.parametrize("how", ["leaves", "deletes"])
def test_who_goes_while_the_next_table_opens_is_not_left_sitting_there(voyage, ada, ben, cleo, how):
    going = (services.leave, voyage, cleo) if how == "leaves" else (delete_account, cleo)
    while_the_next_table_opens(voyage, *going)
    assert {seat.user for seat in voyage.table_of(2).seated} == {ada, ben}
