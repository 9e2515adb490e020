from datetime import timedelta

from games.infra.jobs.registry import Lane, SiteJob

EXPIRE = SiteJob("accounts.expire", Lane.LONG, every=timedelta(days=1))
