"""No two connections write to SQLite at once, since a write during a checkpoint can corrupt the file."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from django.db import OperationalError, connection, transaction

from accounts.models import User
from tests.site import ROOT

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has many writers."),
]

WRITES = {
    "update": lambda: User.objects.update(is_active=True),
    "insert": lambda: User.objects.create(username="cleo"),
    "several": lambda: connection.cursor().executemany(
        "DELETE FROM accounts_user WHERE id = %s", [[0], [-1]]
    ),
    "transaction": transaction.atomic(lambda: User.objects.update(is_active=True)),
}

# In each of these a writer has committed but still has the turn, as it does while it makes a checkpoint.
OTHER_PROCESS = """
import sys
from games.infra.database.sqlite.lock import write_lock
write_lock(sys.argv[1]).acquire(60)
print(flush=True)
sys.stdin.read()
"""


@contextmanager
def another_process():
    command = [sys.executable, "-c", OTHER_PROCESS, connection.settings_dict["NAME"]]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


@contextmanager
def another_thread():
    committed, done = Event(), Event()

    def write():
        with transaction.atomic():
            connection.connection.commit()
            committed.set()
            done.wait()
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(write)
        assert committed.wait(60)
        try:
            yield
        finally:
            done.set()


@pytest.mark.parametrize("other_writer", [another_thread, another_process])
def test_every_write_waits_for_its_turn_and_no_read_does(other_writer, ada, monkeypatch):
    with other_writer():
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)
        for write in WRITES.values():
            with pytest.raises(OperationalError, match="held the database"):
                write()
        assert User.objects.get() == ada
    for write in WRITES.values():
        write()
    assert User.objects.count() == 2


def test_a_write_that_returns_rows_is_committed_before_its_turn_ends(ada, ben):
    def zones():
        try:
            return set(User.objects.values_list("time_zone", flat=True))
        finally:
            connection.close()

    with connection.cursor() as cursor, ThreadPoolExecutor(1) as pool:
        cursor.execute("UPDATE accounts_user SET time_zone = 'Europe/Berlin' RETURNING id")
        assert pool.submit(zones).result() == {"Europe/Berlin"}
        assert {cursor.fetchone(), *cursor.fetchall()} == {(ada.pk,), (ben.pk,)}
