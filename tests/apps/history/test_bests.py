"""The best score and the highest level beaten in each of the Moon's adventures."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.merging import merge_guest
from games.apps.history import careers, rebuilding, recounting
from games.apps.history.models import Best, Outcome
from games.apps.tables import turns
from games.apps.tables.locking import locked
from games.core.engine.match import Result
from games.infra.jobs.running import run_all_due
from tests.playing import start

pytestmark = pytest.mark.django_db


def finish(*who, score, places=(1, 2), ending="played", adventure="1", level="1", stored=None, hinted=False):
    table = start(*who, game="moon", options={"adventure": adventure, "level": level})
    table.seats.update(hinted=hinted)
    with locked(table.code) as table:
        for name, value in (stored or {}).items():
            setattr(table, name, value)
        table.save()
        turns.finish(table, Result([score, 50], list(places), ending))
    run_all_due()


def bests(user):
    found = (row for _, rows in careers.bests_of(user) for row in rows if row.score is not None)
    return [(row.variant[0], row.score, row.level_beaten[:1]) for row in found]


def test_each_adventure_keeps_its_best_score_and_its_highest_level(client, ada):
    finish(ada, score=60, level="3")
    finish(ada, score=55, level="2")
    finish(ada, score=70, level="8", places=(2, 1))
    finish(ada, score=50, level="7", places=(1, 1))
    finish(ada, "easy", score=90, adventure="2", level="8")
    assert bests(ada) == [("1", 70, "3"), ("2", 90, "")]
    page = client.get("/players/ada/").text
    assert "Beat ASTRA at level 3, Margaret" in page
    assert page.count("Adventure: 1, The Launch") == 4, "each listed game says which adventure it was"

    Best.objects.all().delete()  # As in a site from before there were any.
    Outcome.objects.update(variant="", level_beaten=0)
    rebuilding.rebuild("moon")
    assert bests(ada) == [("1", 70, "3"), ("2", 90, "")]


def test_only_whole_games_of_ones_own_count(ada, ben):
    finish(ada, ada, score=99)
    finish(ada, ben, score=99, ending="forfeit")
    finish(ada, score=99, ending="abandon", places=())
    finish(ada, score=99, stored={"position": {}})
    finish(ada, ben, score=99, stored={"ruling": "void"})
    assert bests(ada) == []


def test_a_hint_keeps_a_game_from_every_best_and_lessons_do_not(ada):
    finish(ada, score=99, level="8", hinted=True)
    finish(ada, score=40, level="2", places=(2, 1), stored={"guided": True})
    for work_out_again in (
        run_all_due,
        lambda: recounting.recount(ada, "moon"),
        lambda: rebuilding.rebuild("moon"),
    ):
        work_out_again()
        [career] = careers.careers_of(ada, ada.tallies.all())
        assert (bests(ada), career.best_score, career.wins) == ([("1", 40, "")], 40, 1)


def test_a_sealed_game_counts_once_its_seal_ends(wait, ada):
    finish(ada, score=60, stored={"sealed_until": timezone.now() + timedelta(hours=1)})
    assert bests(ada) == []
    wait(timedelta(hours=1))
    assert bests(ada) == [("1", 60, "1")]


def test_a_game_finished_after_its_deal_was_opened_sets_no_best(ada):
    finish(ada, score=99, stored={"sealed_until": timezone.now() - timedelta(seconds=1)})
    assert (bests(ada), ada.tallies.get().best_score) == ([], None)


def test_a_guests_bests_join_the_accounts(make_user, ada):
    guest = make_user("CalmComet7", is_guest=True)
    finish(guest, score=60, level="5")
    finish(ada, score=80, level="2")
    assert merge_guest(guest, ada)
    assert bests(ada) == [("1", 80, "5")]
