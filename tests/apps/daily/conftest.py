from datetime import UTC, datetime

import pytest

from games.titles.registry import GAMES


@pytest.fixture(autouse=True)
def _noon(db, clock):
    clock.move_to(datetime(2030, 3, 1, 12, tzinfo=UTC), tick=False)


@pytest.fixture
def comet_alone(settings, monkeypatch):
    """Comet as the only game, and playable alone: a try takes a few moves."""
    monkeypatch.setattr(GAMES["comet"], "seat_counts", range(1, 5))
    settings.GAMES_OFF = [slug for slug in GAMES if slug != "comet"]
