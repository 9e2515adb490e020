"""A guest's notices, devices and preferences move to the account that they sign in to."""

from accounts.hooks import merged
from accounts.models import User
from games.apps.notices import jobs
from games.apps.notices.devices import MAX_DEVICES
from games.apps.notices.models import Preferences
from games.infra.sockets.broadcast import nudge_users


@merged.connect
def move_notices(guest: User, user: User, left_behind: list[str]) -> None:
    coming = guest.notices.exclude(url__in=left_behind)
    coming.filter(key__in=user.notices.exclude(key="").values("key")).delete()
    if coming.update(user=user):
        jobs.DISPATCH.schedule(user.pk)
        nudge_users([user.pk], "notices")

    guest.devices.update(user=user)
    for old in user.devices.order_by("-pk")[MAX_DEVICES:]:
        old.delete()

    if not Preferences.objects.filter(user=user).exists():
        Preferences.objects.filter(user=guest).update(user=user)
    elif not left_behind:  # What the account has chosen stands.
        Preferences.objects.filter(user=guest).delete()
