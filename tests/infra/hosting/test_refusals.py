"""The wording of storage faults. `test_faults.py` causes real ones."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError, connection

from games.infra.hosting.middleware import DATABASE_DOWN, DISK_FULL, explain
from tests.infra.hosting.players import why_refused


def sqlite_full():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.OperationalError) as caught:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE t (a)")
    return caught.value


@pytest.mark.parametrize(
    ("cause", "why"),
    [
        (sqlite_full(), DISK_FULL),
        (psycopg.errors.DiskFull(), DISK_FULL),
        (psycopg.errors.AdminShutdown(), DATABASE_DOWN),
        (None, DATABASE_DOWN),
    ],
)
def test_a_fault_is_explained_by_its_cause(cause, why):
    fault = OperationalError()
    fault.__cause__ = cause
    assert explain(fault) == why


def failing(*statements):
    def wrapper(execute, sql, *rest):
        if sql.startswith(statements):
            raise OperationalError
        return execute(sql, *rest)

    return connection.execute_wrapper(wrapper)


def test_a_database_that_is_away_is_named_in_the_senders_form(client, ada):
    client.force_login(ada)
    with failing("SELECT"):
        page, fragment = client.get("/settings/"), client.get("/inbox/", headers={"HX-Request": "true"})
        api = client.get("/api/v1/me/tables", headers={"Authorization": "Bearer x"})
    assert [answer.status_code for answer in (page, fragment, api)] == [503] * 3
    assert DATABASE_DOWN in page.text
    assert why_refused(fragment) == api.json()["detail"] == DATABASE_DOWN
