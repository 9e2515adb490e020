from itertools import combinations, product
from random import Random

import pytest

from games.apps.history import ratings
from games.apps.history.models import Rating, points
from games.apps.history.ratings import NEWCOMER, Skill
from games.apps.tables.models import Seat
from games.core.engine import rank
from games.infra.jobs.running import run_all_due
from tests.apps.history.games import win
from tests.apps.history.test_ratings import assert_a_rebuild_changes_nothing, shown


def every_result(seats):
    """The places of every way in which a table can end, ties and all, best first."""
    for level in product([False, True], repeat=seats - 1):
        places = [1]
        for place, is_level in enumerate(level, 2):
            places.append(places[-1] if is_level else place)
        yield places


@pytest.mark.parametrize("seats", range(2, 7))
def test_among_equals_a_better_place_gains_more_and_a_tie_gains_the_same(seats):
    rng = Random(seats)
    for places in every_result(seats):
        for skill in (NEWCOMER, Skill(rng.uniform(5, 45), rng.uniform(0.5, 8))):
            rng.shuffle(places)
            after = ratings.skills_after([skill] * seats, places)
            for (place, one), (other_place, other) in combinations(
                sorted(zip(places, after, strict=True)), 2
            ):
                assert one == other if place == other_place else one.mu > other.mu


@pytest.mark.parametrize("seats", range(2, 7))
def test_whoever_the_rivals_are_a_tie_lies_between_winning_and_losing_it(seats):
    rng = Random(seats)
    for _ in range(10):
        skills = [Skill(rng.uniform(15, 35), rng.uniform(1, 8)) for _ in range(seats)]
        scores = [10 * rng.randrange(4) for _ in range(seats - 1)]
        behind, level, ahead = (
            ratings.skills_after(skills, rank([(score,) for score in (scores[0] + lead, *scores)]))[0].mu
            for lead in (-1, 0, 1)
        )
        assert behind < level < ahead


def test_a_draw_between_newcomers_moves_neither():
    assert [round(points(skill.mu)) for skill in ratings.skills_after([NEWCOMER] * 2, [1, 1])] == [1500, 1500]


def never_came(table, user):
    Seat.objects.filter(table=table).update(opened=True)
    Seat.objects.filter(table=table, user=user).update(opened=False, forfeited=True, time_outs=2, place=3)


def test_a_no_show_keeps_their_rating_and_the_others_are_rated_among_themselves(
    client, ada, ben, cleo, make_user
):
    win(cleo, make_user("dan"))
    run_all_due()
    held = Rating.objects.filter(user=cleo).values().get()
    table = win(ada, ben, cleo)
    never_came(table, cleo)
    run_all_due()
    assert Rating.objects.filter(user=cleo).values().get() == held
    assert shown(ada, ben) == [1553, 1447]
    box = client.get(f"/tables/{table.code}/ratings/").text
    assert "cleo never opened this game, so it is rated as if they had not been in it." in box
    assert_a_rebuild_changes_nothing()


def test_nobody_gains_from_a_no_show(client, ada, ben):
    table = win(ada, ben)
    never_came(table, ben)
    run_all_due()
    assert not Rating.objects.exists()
    assert ada.outcomes.get().verdict == "won"
    box = client.get(f"/tables/{table.code}/ratings/").text
    assert "ben never opened this game, so nobody's rating changes." in box
    assert "hx-get" not in box
    assert_a_rebuild_changes_nothing()
