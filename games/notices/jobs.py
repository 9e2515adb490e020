"""A notice's way out: `dispatch` routes it, then `deliver` and `push_to` do the network's work."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import get_connection
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.due.registry import Lane, job
from games.notices import delivery, push, routing
from games.notices.models import Device, Letter, Notice, Preferences
from games.notices.timing import outside_quiet_hours

logger = logging.getLogger(__name__)

BATCH = 20  # Letters to a connection. Pushes get their turn between batches.
RECHECK = timedelta(hours=1)  # Whoever waits for a digest or the morning may change time zone meanwhile.
NOTICES_KEPT = timedelta(days=60)
LETTERS_KEPT = timedelta(days=7)


@job("notices.dispatch", Lane.MAIL)
@transaction.atomic
def dispatch(key: str) -> None:
    """Route what a user is owed. The notices are struck off in the transaction that queues them."""
    owed = Notice.objects.filter(Q(mail_owed=True) | Q(push_owed=True), user=int(key))
    notices = list(owed.select_for_update().order_by("pk"))
    if not notices:
        return
    now = timezone.now()
    user = User.objects.select_related("notice_preferences").get(pk=int(key))
    for device_id in routing.route_push(user, [notice for notice in notices if notice.push_owed]):
        push_to.schedule(device_id)
    if later := routing.route_mail(user, [notice for notice in notices if notice.mail_owed], now):
        dispatch_later.schedule(key, min(later, now + RECHECK))


# A job of its own, or a plan for later could replace the plan for a notice that has just come.
dispatch_later = job("notices.dispatch-later", Lane.MAIL)(dispatch.run)


@job("notices.deliver", Lane.MAIL, every=timedelta(minutes=1))
def deliver(key: str) -> None:
    """Empty the mail queue. There is one such task, so no two workers send the same letter."""
    due = Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    if not due.exists():
        return
    try:
        with get_connection(settings.EMAIL_DELIVERY_BACKEND) as backend:
            for letter in due[:BATCH]:
                if routing.is_outdated(letter):
                    _write_again(letter)
                elif not delivery.hand_over(letter, backend):
                    break  # The connection may be spoilt. The rest get a new one.
    except OSError as error:
        logger.warning("The mail server is away, and mail waits for it: %r", error)
    else:
        if due.exists():
            deliver.schedule()


@transaction.atomic
def _write_again(letter: Letter) -> None:
    notices = Notice.objects.filter(pk__in=letter.notice_ids)
    if notice := notices.first():
        notices.update(mail_owed=True)
        dispatch.schedule(notice.user_id)
    letter.delete()


@job("notices.push", Lane.MAIL)
def push_to(key: str) -> None:
    """Push what a device is owed. If its service is unavailable the job fails, and so is tried again."""
    device = Device.objects.select_related("user__notice_preferences").filter(pk=int(key)).first()
    if device is None or not (owed := list(device.owed.all())):
        return
    now, preferences = timezone.now(), Preferences.of(device.user)
    if (morning := outside_quiet_hours(preferences, now)) > now:
        push_to.schedule(key, min(morning, now + RECHECK))
        return
    wanted = [
        notice
        for notice in owed
        if preferences.pushes(notice.kind) and now - notice.created_at < push.LIFETIME
    ]
    try:
        if wanted and device.user.is_active:
            push.send(device, wanted)
    except push.Gone:
        device.delete()
        return
    except push.Refused as refusal:
        logger.warning("A push to %s was answered with %s, and is dropped.", device, refusal)
    device.owed.remove(*owed)


@job("notices.prune", Lane.LONG, every=timedelta(days=1))
def prune(key: str) -> None:
    now = timezone.now()
    Notice.objects.filter(created_at__lt=now - NOTICES_KEPT).only("pk").delete()
    dropped, _ = Letter.objects.filter(created_at__lt=now - LETTERS_KEPT).delete()
    if dropped:
        logger.warning(
            "%d mails could not be delivered in %d days, and are dropped.", dropped, LETTERS_KEPT.days
        )
