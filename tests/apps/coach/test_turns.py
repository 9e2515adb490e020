"""The coach's work delays nobody else's."""

from games.apps.coach import reviews
from games.apps.coach.models import Review
from games.infra.jobs import claiming
from games.infra.jobs.owners import Owner, acting_for
from games.infra.jobs.registry import JOBS
from tests.apps.history.games import win


def ask_for_review(user, rival):
    table = win(user, rival)
    with acting_for(Owner("one address", user.username)):
        reviews.request_review(table.seated[0])
    return table


def test_a_heap_of_reviews_is_not_in_the_way_of_ratings(ada, ben):
    for _ in range(5):
        ask_for_review(ada, ben)
    lane, claimed = JOBS["history.count"].lane, set()
    while task := claiming.claim([lane], "a worker"):
        claimed.add(task.job)
    assert "history.count" in claimed
    assert "coach.review" not in claimed


def test_nor_in_the_way_of_somebody_elses_review(ada, ben):
    for _ in range(5):
        ask_for_review(ada, ben)
    ask_for_review(ben, ada)
    first_two = [claiming.claim([JOBS["coach.review"].lane], "a worker").key for _ in range(2)]
    assert {review.seat.user for review in Review.objects.filter(pk__in=first_two)} == {ada, ben}
