"""Deleting an account that has played a great deal."""

import sqlite3

import pytest
from django.db import connection

from accounts.deletion import delete_account
from games.apps.tables.models import Seat, Table


@pytest.fixture
def _fewest_variables(db):
    """Some builds of SQLite take 999 values in a statement, and none takes any number."""
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


@pytest.mark.usefixtures("_fewest_variables")
@pytest.mark.parametrize("games", [1_600, pytest.param(5_000, marks=pytest.mark.long)])
def test_an_account_with_thousands_of_games_can_be_deleted(ada, ben, games):
    tables = Table.objects.bulk_create(
        Table(game="comet", size=2, status="finished", rated=number % 4 == 0) for number in range(games)
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, user=user, active=False)
        for table in tables
        for number, user in enumerate([ada, ben if table.rated else None])
    )
    delete_account(ada)
    assert Table.objects.count() == ben.seats.count() == games // 4
