"""What other apps call. Each runs in the caller's transaction, and leaves all sending to jobs."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from django.db.models.functions import Left

from accounts.models import User
from games.live.broadcast import nudge_users
from games.notices.jobs import dispatch
from games.notices.models import Kind, Notice
from games.words import Message, Name, Verbatim


def notify(
    user: User, kind: Kind, message: Message, url: str, *, key: str = "", deadline: datetime | None = None
) -> None:
    """Put a message in someone's inbox, and send it as they prefer. `url` is a path on this site.

    While they have a notice with this `key`, another with the same key changes nothing.
    """
    if user.bot:
        return
    notice = Notice(user=user, kind=kind, message=message.stored(), url=url, key=key, deadline=deadline)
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


def forget_name(name: str) -> None:
    """Take a deleted account's name out of everyone's notices."""
    as_fact = msgspec.to_builtins(Name(name))
    as_word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")

    def without(fact: Any) -> Any:
        match fact:
            case {"key": "verbatim", "text": text}:
                return Verbatim(as_word.sub("A former player", text)).stored()
            case dict() if fact == as_fact:
                return msgspec.to_builtins(Name())
            case dict():
                return {key: without(value) for key, value in fact.items()}
            case list():
                return [without(value) for value in fact]
        return fact

    notices = Notice.objects.filter(message__icontains=name).only("message")
    changed = [
        Notice(pk=old.pk, message=new) for old in notices if (new := without(old.message)) != old.message
    ]
    Notice.objects.bulk_update(changed, ["message"], batch_size=500)
