"""What other apps call. Each runs in the caller's transaction, and leaves all sending to jobs."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models.functions import Left

from accounts.models import User
from games.live.broadcast import nudge_users
from games.notices.jobs import dispatch
from games.notices.models import Kind, Notice


def notify(
    user: User, kind: Kind, text: str, url: str, *, key: str = "", deadline: datetime | None = None
) -> None:
    """Put a plain sentence in someone's inbox, and send it as they prefer. `url` is a path on this site.

    While they have a notice with this `key`, another with the same key changes nothing.
    """
    if user.bot:
        return
    notice = Notice(user=user, kind=kind, text=text, url=url, key=key, deadline=deadline)
    Notice.objects.bulk_create([notice], ignore_conflicts=True)
    dispatch.schedule(user.pk)
    nudge_users([user.pk], "notices")


def withdraw(user: User, key: str) -> None:
    """Remove someone's notices whose key starts with `key`, from the inbox and from all that is unsent."""
    if user.bot or not key:
        return
    # Not `startswith`, which ignores case on SQLite.
    removed, _ = user.notices.alias(start=Left("key", len(key))).filter(start=key).delete()
    if removed:
        nudge_users([user.pk], "notices")


def retract(urls: Iterable[str]) -> None:
    """Remove everyone's notices about these pages."""
    Notice.objects.filter(url__in=urls).delete()
