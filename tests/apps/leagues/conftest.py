import pytest

from games.apps.leagues import locking


@pytest.fixture(autouse=True)
def _no_pauses_between_transactions(monkeypatch):
    monkeypatch.setattr(locking, "YIELD_SECONDS", 0)
