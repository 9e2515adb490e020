import pytest

from games.leagues import seasons


@pytest.fixture(autouse=True)
def _no_breaths(monkeypatch):
    monkeypatch.setattr(seasons, "BREATH", 0)
