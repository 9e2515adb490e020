"""Handing queued letters to the backend that EMAIL_URL names."""

import logging
from datetime import timedelta
from email import message_from_bytes
from email.message import Message
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import MIMEMixin
from django.utils import timezone

from games.notices.models import Letter

logger = logging.getLogger(__name__)

PUT_OFF = timedelta(minutes=5)


class _Mime(MIMEMixin, Message):  # type: ignore[misc]
    pass


class _Stored(EmailMessage):
    """A letter, in the shape that Django's backends take."""

    def __init__(self, letter: Letter) -> None:
        super().__init__(from_email=letter.sender, to=[letter.recipient])
        self.content = bytes(letter.content)

    def message(self, **options: Any) -> Any:
        return message_from_bytes(self.content, _class=_Mime)


def hand_over(letter: Letter, backend: BaseEmailBackend) -> bool:
    """Send a letter, and say whether it went. One that did not is tried later, unless that is hopeless."""
    try:
        backend.send_messages([_Stored(letter)])
    except (OSError, ValueError) as error:
        if _is_final(error):
            logger.warning("%s was refused, and is dropped: %r", letter, error)
            letter.delete()
        else:
            logger.warning("%s will be tried again: %r", letter, error)
            Letter.objects.filter(pk=letter.pk).update(due_at=timezone.now() + PUT_OFF)
        return False
    letter.delete()
    return True


def _is_final(error: Exception) -> bool:
    """A refused sender or sign-in is not final: the host can mend it."""
    match error:
        case SMTPRecipientsRefused():
            return all(code >= 500 for code, _ in error.recipients.values())
        case SMTPDataError():
            return error.smtp_code >= 500
        case _:
            return not isinstance(error, OSError)  # Django could not read the address.
