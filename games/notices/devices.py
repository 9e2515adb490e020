"""The browsers that someone gets pushes on. A session remembers its own."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from games.notices.models import Device

MOST_DEVICES = 10
SESSION_KEY = "push_device"


@transaction.atomic
def register(request: HttpRequest, user: User, *, endpoint: str, p256dh: str, auth: str) -> None:
    """Push to this browser, in place of the user's oldest if they have too many."""
    forget(request)
    Device.objects.filter(endpoint=endpoint).delete()  # With whatever it was owed under another account.
    device = user.devices.create(endpoint=endpoint, p256dh=p256dh, auth=auth)
    for old in user.devices.order_by("-pk")[MOST_DEVICES:]:
        old.delete()
    request.session[SESSION_KEY] = device.pk


def current(request: HttpRequest, user: User) -> Device | None:
    return user.devices.filter(pk=request.session.get(SESSION_KEY, 0)).first()


def forget(request: HttpRequest, **signal: Any) -> None:
    """Stop pushing to this browser. Signing out does so too, since the next person may be someone else."""
    if device_id := request.session.pop(SESSION_KEY, None):
        Device.objects.filter(pk=device_id).delete()
