"""The log holds no token, seed or hidden card, whatever goes wrong."""

import logging
from io import StringIO
from unittest.mock import Mock

import pytest
import requests
from django.db import IntegrityError, OperationalError
from django.test import Client
from slow_orbit_comet.rules import Comet

from games.infra.jobs import claiming, running
from games.infra.jobs.registry import JOBS, Lane
from tests import playing

SECRET = "".join(reversed("terces-desolcsidnu"))  # A traceback quotes source lines, so none may hold it.


@pytest.fixture
def log():
    """What the site's own handler writes."""
    written, handler = StringIO(), logging.getLogger().handlers[0]
    before = handler.setStream(written)
    yield written
    handler.setStream(before)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/accounts/password/reset/key/1-{}/", "password/reset/key/"),
        ("/accounts/confirm-email/{}/", "/accounts/confirm-email/<key>/"),
        ("/unsubscribe/{}/", "/unsubscribe/<str:token>/"),
        ("/tables/{}/?token={}", "/tables/<slug:code>/"),
    ],
)
def test_a_failed_request_is_named_by_its_route(log, monkeypatch, path, route):
    monkeypatch.setattr("csp.middleware.build_policy", Mock(side_effect=ValueError(SECRET)))
    client = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {SECRET}"})
    assert client.get(path.replace("{}", SECRET)).status_code == 500
    assert route in log.getvalue()
    assert SECRET not in log.getvalue()


def test_a_fault_in_the_rules_is_logged_without_what_it_quotes(log, monkeypatch, ada, ben):
    table = playing.start(ada, ben)

    def play(self, state, seat, move, chance):
        try:
            {}[move]
        except KeyError as error:
            raise AssertionError(table.seed, state) from error

    monkeypatch.setattr(Comet, "play", play)
    client = Client(raise_request_exception=False)
    client.force_login(ada)
    move = {"seat": 0, "version": playing.seat_view(table, 0).version, "move": "bet 1"}
    assert client.post(f"/tables/{table.code}/moves/", move).status_code == 500
    assert all(needed in log.getvalue() for needed in ("KeyError", "AssertionError", "in play"))
    assert not any(secret in log.getvalue() for secret in (table.seed, "bet 1", "hauls", table.code))


@pytest.mark.django_db
@pytest.mark.parametrize(
    "error",
    [
        IntegrityError(f"Failing row contains ({SECRET})"),
        requests.ConnectionError(f"Max retries exceeded with url: /push/{SECRET}"),
        ExceptionGroup(SECRET, [KeyError(SECRET)]),
    ],
    ids=lambda error: type(error).__name__,
)
def test_a_failed_job_is_logged_without_its_errors_words(log, monkeypatch, error):
    JOBS["tables.bots"].schedule("abc")
    monkeypatch.setattr("games.apps.tables.bot_turns.move_bots", Mock(side_effect=error))
    running.run(claiming.claim([Lane.BOTS], "test"))
    logging.getLogger("games").warning("And as an argument: %r", error)
    assert log.getvalue().count(type(error).__name__) == 2
    assert SECRET not in log.getvalue()


def test_trouble_with_the_machine_is_logged_in_full(log):
    logging.getLogger("games").error("Refused: %r", OperationalError("database or disk is full"))
    assert "OperationalError: database or disk is full" in log.getvalue()
