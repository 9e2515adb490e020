"""What this app does when something happens to an account."""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.notices.models import Preferences
from games.notices.topics import hours_changed


@receiver(post_save, sender=Preferences)
def preferences_saved(instance: Preferences, raw: bool, **signal: Any) -> None:
    if not raw:
        hours_changed.announce(instance.user_id)


@receiver(post_save, sender=User)
def user_saved(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **signal: Any
) -> None:
    if not (created or raw) and (update_fields is None or "time_zone" in update_fields):
        hours_changed.announce(instance.pk)
