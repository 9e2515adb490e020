from games.apps.coach import reviews
from games.apps.coach.models import Review
from games.infra.jobs.registry import Lane, job


@job("coach.review", Lane.REVIEWS)
def review(seat_id: str) -> None:
    for unfinished in Review.objects.filter(pk=int(seat_id)).select_related("seat__table"):
        if not reviews.knows_the_rules(unfinished.seat.table):  # A release has come since it was asked for.
            unfinished.delete()
            return
        reviews.work_on(unfinished)
        if not unfinished.is_done:
            review.schedule(seat_id)
