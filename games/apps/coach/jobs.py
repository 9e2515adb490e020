from games.infra.jobs.registry import Job, Lane

REVIEW = Job("coach.review", int, Lane.REVIEWS)  # By seat id.
