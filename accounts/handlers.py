from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import jobs
from accounts.deletion import delete_account
from accounts.guests import IDLE_DAYS, IDLE_DAYS_IF_EMPTY
from accounts.merging import unreferenced
from accounts.models import User
from accounts.visits import LAST_SEEN_RESOLUTION


@jobs.EXPIRE.handler
def expire() -> None:
    """Delete idle guests, and sessions that have run out."""
    for idle in (_idle_guests(IDLE_DAYS), unreferenced(_idle_guests(IDLE_DAYS_IF_EMPTY))):
        for pk in list(idle.values_list("pk", flat=True)):
            with transaction.atomic():
                # Read it again under the lock, or a guest who has just returned would be deleted.
                if guest := idle.select_for_update(no_key=True).filter(pk=pk).first():
                    delete_account(guest)
    SessionStore.clear_expired()


def _idle_guests(days: int) -> QuerySet[User]:
    """The last visit may be later than it seems, by as much as `LAST_SEEN_RESOLUTION`."""
    return User.objects.filter(
        is_guest=True, last_seen__lt=timezone.now() - timedelta(days=days) - LAST_SEEN_RESOLUTION
    )
