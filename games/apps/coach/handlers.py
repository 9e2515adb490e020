from games.apps.coach import jobs, reviews
from games.apps.coach.models import Review


@jobs.REVIEW.handler
def review(seat_id: int) -> None:
    for unfinished in Review.objects.filter(pk=seat_id).select_related("seat__table"):
        if not reviews.knows_the_rules(unfinished.seat.table):  # A release has come since it was asked for.
            unfinished.delete()
            return
        reviews.work_on(unfinished)
        if not unfinished.is_done:
            jobs.REVIEW.schedule(seat_id)
