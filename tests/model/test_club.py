"""Whatever people do in whatever order, no game is lost or stuck, and the ratings add up."""

from random import Random

import pytest

from games.history.models import Rating
from tests.model.club import ACTS, Club
from tests.playing import NOON


def run(seed, steps, clock):
    clock.move_to(NOON, tick=False)
    club = Club(Random(seed), clock)
    for _ in range(steps):
        club.step()
    club.wind_up()
    assert Rating.objects.exists()
    return club


@pytest.mark.django_db
def test_a_club_that_acts_at_random(clock):
    club = run(seed=1, steps=80, clock=clock)
    assert {"join", "leave", "resign", "sign_in", "book_a_holiday", "rule", "let_time_pass"} <= set(club.done)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("seed", [2, 3])
def test_a_club_that_acts_at_random_for_longer(clock, seed):
    club = run(seed, steps=250, clock=clock)
    assert len(club.done) >= len(ACTS) - 2
