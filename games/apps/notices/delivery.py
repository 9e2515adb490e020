"""Handing queued letters to the backend that EMAIL_URL names."""

import logging
from datetime import timedelta
from email import message_from_bytes
from email.message import Message
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import MIMEMixin
from django.utils import timezone

from games.apps.notices import addresses, refusals
from games.apps.notices.models import Letter
from games.apps.notices.timing import retry_pause

logger = logging.getLogger(__name__)

SHORTEST_PAUSE, LONGEST_PAUSE = timedelta(minutes=5), timedelta(minutes=30)
LOG_REPEAT_SECONDS = 600


class _Mime(MIMEMixin, Message):  # type: ignore[misc]
    pass


class _Stored(EmailMessage):
    """A letter, in the shape that Django's backends take."""

    def __init__(self, letter: Letter, sender: str) -> None:
        super().__init__(from_email=sender, to=[addresses.to_ascii(letter.recipient)])
        self.content = bytes(letter.content)

    def message(self, **options: Any) -> Any:
        message = message_from_bytes(self.content, _class=_Mime)
        del message["From"]  # The host may have mended EMAIL_FROM since the letter was written.
        message["From"] = self.from_email
        return message


def hand_over(letter: Letter, sender: str, backend: BaseEmailBackend) -> bool:
    """Send a letter, and say whether it went. One that did not is tried later, unless that is hopeless."""
    try:
        message = _Stored(letter, sender)
    except ValueError:
        _drop(letter, "its address is malformed")
        return False
    try:
        backend.send_messages([message])
    except OSError as error:
        if refusals.is_final(error):
            _drop(letter, refusals.reason(error))
        else:
            put_off(letter)
            log_waiting(refusals.reason(error))
        return False
    letter.delete()
    return True


def _drop(letter: Letter, reason: str) -> None:
    logger.warning("%s cannot be delivered, and is dropped: %s", str(letter), reason)
    letter.delete()


def put_off(letter: Letter) -> None:
    now = timezone.now()
    pause = retry_pause(now - letter.created_at, SHORTEST_PAUSE, LONGEST_PAUSE)
    Letter.objects.filter(pk=letter.pk).update(due_at=now + pause)


def log_waiting(reason: str) -> None:
    """Once in a while for each reason, or a long queue would flood the log."""
    if cache.add(f"mail-waits:{sha256(reason.encode()).hexdigest()}", True, LOG_REPEAT_SECONDS):
        logger.warning("Mail waits, and will be tried again (%d queued): %s", Letter.objects.count(), reason)
