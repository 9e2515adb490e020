from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from accounts.guests import IDLE_DAYS
from accounts.leaving import delete_account
from accounts.models import User
from games.due.registry import Lane, job


@job("accounts.expire", Lane.LONG, every=timedelta(days=1))
def expire(_: str) -> None:
    """Delete idle guests, and sessions that have run out."""
    # A visit is noted at most once a day, so the last one may be a day later than it seems.
    idle = User.objects.filter(is_guest=True, last_seen__lt=timezone.now() - timedelta(days=IDLE_DAYS + 1))
    for pk in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            if guest := idle.select_for_update(no_key=True).filter(pk=pk).first():  # Unless they are back.
                delete_account(guest)
    SessionStore.clear_expired()
