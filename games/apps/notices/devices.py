"""The browsers that someone gets pushes on. Each lasts as long as the session that turned it on."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.apps.notices import push
from games.apps.notices.models import Device, Preferences

MAX_DEVICES = 10
TURNED_ON_AT = "push_turned_on_at"  # In the session, so that it outlives a subscription that expires.


@transaction.atomic
def register(request: HttpRequest, user: User, *, endpoint: str, p256dh: str, auth: str) -> None:
    """Push to this browser, in place of the user's oldest if they have too many."""
    user.lock()
    device = current(request, user) or Device(user=user, session_key=request.session.session_key or "")
    # The browser may have subscribed under another account, whose pushes must not reach it now.
    Device.objects.filter(endpoint=endpoint).exclude(pk=device.pk).delete()
    device.endpoint, device.p256dh, device.auth = endpoint, p256dh, auth
    device.site_key, device.rejected, device.retry_at = push.public_key(), False, None
    device.save()
    for old in user.devices.order_by("-pk")[MAX_DEVICES:]:
        old.delete()
    request.session[TURNED_ON_AT] = timezone.now().timestamp()


def current(request: HttpRequest, user: User) -> Device | None:
    key = request.session.session_key
    return user.devices.filter(session_key=key).first() if key else None


def may_renew(request: HttpRequest, user: User) -> bool:
    """Whether push was turned on in this browser, and has not been turned off since, here or everywhere."""
    on_at, off_at = request.session.get(TURNED_ON_AT), Preferences.for_user(user).push_off_at
    return bool(current(request, user) or (on_at and (off_at is None or off_at.timestamp() < on_at)))


def is_signed_in(device: Device) -> bool:
    """Whether a request from this browser would still be its user's."""
    if not device.session_key:
        return True
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(device.session_key)
    return get_user(request).pk == device.user_id


def works(device: Device) -> bool:
    """Whether pushes reach it, as far as the site can tell."""
    return not device.rejected and device.site_key in ("", push.public_key()) and is_signed_in(device)


def move_to_new_session(request: HttpRequest, user: User) -> None:
    """Keep this browser's device when its session gets a new key, as on signing up or a new password."""
    old_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not (old_key.isalnum() and (device := user.devices.filter(session_key=old_key)).exists()):
        return
    if request.session.session_key is None:
        request.session.save()
    device.update(session_key=request.session.session_key)


def forget(request: HttpRequest) -> None:
    """Stop pushing to this browser."""
    request.session.pop(TURNED_ON_AT, None)
    if key := request.session.session_key:
        Device.objects.filter(session_key=key).delete()


def forget_others(request: HttpRequest, user: User) -> None:
    move_to_new_session(request, user)
    kept = current(request, user)
    user.devices.exclude(pk__in=[kept.pk] if kept else []).delete()


@transaction.atomic
def forget_all(user: User) -> None:
    user.devices.all().delete()
    Preferences.objects.update_or_create(user=user, defaults={"push_off_at": timezone.now()})
