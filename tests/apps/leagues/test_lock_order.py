"""Locks that SQLite does not have. `python -m tests.on_postgres` runs these."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.apps.leagues.locking import locked_league
from games.apps.notices.models import Kind
from games.apps.notices.services import notify
from games.apps.tables import holidays
from games.apps.tables.locking import locked
from games.infra.messages import Verbatim
from tests.apps.leagues.steps import DAY, games, started
from tests.site import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL locks rows."),
]


def run_until_it_waits(pool, function, *arguments):
    def run():
        try:
            function(*arguments)
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0]

    task = pool.submit(run)
    wait_for(is_waiting)
    return task


def test_deleting_an_account_waits_for_a_league_without_holding_what_the_league_needs(ada, ben):
    league = started(ada, [ada, ben])
    [game] = games(league)
    with ThreadPoolExecutor() as pool, locked_league(league.pk):
        deleting = run_until_it_waits(pool, delete_account, ada)
        with locked(game.table.code):
            notify(ada, Kind.LEAGUE, Verbatim("Time was added."), "/")
    deleting.result()
    assert list(User.objects.all()) == [ben]


def test_booking_a_holiday_waits_for_a_table_that_can_still_write_to_its_player(ada, ben):
    [game] = games(started(ada, [ada, ben]))
    day = (timezone.now() + DAY).date()
    with ThreadPoolExecutor() as pool, locked(game.table.code):
        booking = run_until_it_waits(pool, holidays.book, ada, day, day)
        notify(ada, Kind.TURN, Verbatim("It is your turn."), "/")
    booking.result()
    assert ada.holidays.count() == 1
