"""What this app does when something happens to an account, or the site starts."""

from collections.abc import Collection
from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from games.apps.notices import devices
from games.apps.notices.jobs import retry_mail
from games.apps.notices.models import Preferences
from games.apps.notices.topics import hours_changed
from games.infra.jobs.heartbeat import resumed, set_back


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


@receiver(user_logged_in)
def signed_in(request: HttpRequest, user: User, **signal: Any) -> None:
    devices.follow_session(request, user)


@receiver(user_logged_out)
def signed_out(request: HttpRequest, **signal: Any) -> None:
    devices.forget(request)


@receiver([password_changed, password_reset, password_set])
def new_password(request: HttpRequest, user: User, **signal: Any) -> None:
    devices.forget_others(request, user)


@receiver([resumed, set_back])
def site_resumed(**signal: Any) -> None:
    """Waiting mail goes now: the host may have mended the settings, or a clock set back would delay it."""
    retry_mail.schedule()
