"""Telling a whole league something, a few players to a transaction, so that no move has to wait."""

import time
from collections.abc import Iterable, Sequence

from django.db import transaction

from accounts.models import User
from games.apps.leagues import jobs, locking
from games.apps.leagues.models import Announcement
from games.apps.notices.models import Kind
from games.apps.notices.services import notify, retract
from games.infra.messages import Message

BATCH_SIZE = 10  # Notices in one transaction.


def announce(
    key: str,
    users: Iterable[int | None],
    message: Message | None,
    url: str = "",
    replaces: Sequence[str] = (),
) -> None:
    """Have the worker take away these users' notices whose keys start as in `replaces`, and send `message`.

    An unfinished announcement with the same key is dropped.
    """
    Announcement.objects.filter(key=key).delete()
    announcement = Announcement.objects.create(
        key=key,
        users=sorted({user for user in users if user is not None}),
        message=None if message is None else message.stored(),
        url=url,
        replaces=[*replaces],
    )
    jobs.ANNOUNCE.schedule(announcement.pk)


def deliver(pk: int) -> None:
    while _deliver_batch(pk):
        time.sleep(locking.YIELD_SECONDS)


@transaction.atomic
def _deliver_batch(pk: int) -> bool:
    """Returns whether anyone is still to be told."""
    announcement = Announcement.objects.select_for_update().filter(pk=pk).first()
    if announcement is None:
        return False
    batch, announcement.users = announcement.users[:BATCH_SIZE], announcement.users[BATCH_SIZE:]
    for user in User.objects.filter(pk__in=batch):
        for key in announcement.replaces:
            retract(user, key)
        if announcement.message is not None:
            notify(
                user, Kind.LEAGUE, Message.load(announcement.message), announcement.url, key=announcement.key
            )
    if announcement.users:
        announcement.save(update_fields=["users"])
    else:
        announcement.delete()
    return bool(announcement.users)
