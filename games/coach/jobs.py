from games.coach import reviews
from games.coach.models import Review
from games.due.registry import Lane, job


@job("coach.review", Lane.LONG)
def review(seat_id: str) -> None:
    for unfinished in Review.objects.filter(pk=seat_id).select_related("seat__table"):
        reviews.work_on(unfinished)
        if not unfinished.is_done:
            review.schedule(seat_id)
