"""Sending a test's mail through the site's queue. Other tests find theirs in Django's outbox."""

import django

from config import settings as site_settings
from config.environment import Environment


def queue_mail(settings, email_url=""):
    settings.MAILERS = site_settings.MAILERS | {"delivery": Environment({"URL": email_url}).mailer("URL")}
    if django.VERSION < (6, 1):
        settings.EMAIL_BACKEND = site_settings.EMAIL_BACKEND
