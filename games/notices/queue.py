"""The site's EMAIL_BACKEND. A mail becomes a row in the sender's transaction, and a job delivers it."""

from collections.abc import Sequence
from copy import copy
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from games.notices.jobs import deliver
from games.notices.mail import NoticeMail
from games.notices.models import Letter


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        addressed = [message for message in email_messages if message.recipients()]
        if addressed:
            Letter.objects.bulk_create(letter for message in addressed for letter in _letters(message))
            deliver.schedule()
        return len(addressed)


def _letters(message: EmailMessage) -> list[Letter]:
    """One for each recipient, so that each is accepted, put off or refused alone."""
    # Django's own id would ask DNS for this machine's name, and tell it to every reader.
    message_id = make_msgid(domain=urlsplit(settings.SITE_URL).hostname)
    message = copy(message)
    message.extra_headers = {"Message-ID": message_id, **message.extra_headers}
    content = message.message().as_bytes()
    notice_ids = message.notice_ids if isinstance(message, NoticeMail) else []
    return [
        Letter(sender=message.from_email, recipient=recipient, content=content, notice_ids=notice_ids)
        for recipient in message.recipients()
    ]
