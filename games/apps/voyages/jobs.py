from games.infra.jobs.registry import Job, Lane

ADVANCE = Job("voyages.advance", int, Lane.RESULTS, vital=True)  # By voyage id.
