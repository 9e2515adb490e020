"""A guest's place on a voyage follows their seats to the account that they sign in to."""

from accounts.hooks import locking_for_merge, merged
from accounts.models import User
from games.apps.voyages import services


@locking_for_merge.connect
def lock_voyages(guest: User, user: User) -> None:
    services.lock_voyages_of(guest)


@merged.connect
def move_voyages(guest: User, user: User, left_behind: list[str]) -> None:
    """Where the account is a member too, the guest stays one: a player must not come to hold two hands."""
    coming = guest.voyage_members.exclude(voyage__in=services.voyages_of(user))
    coming.update(user=user)
