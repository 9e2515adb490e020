from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone, translation

from accounts import hooks
from games.infra.languages import is_offered


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    is_program = models.BooleanField("played by a program", default=False)
    bot = models.CharField(max_length=10, blank=True, help_text="The site's own bot that plays this account.")
    time_zone = models.CharField(max_length=64, default="UTC")
    chime = models.BooleanField("chime on my turn", default=True)
    theme = models.CharField(max_length=6, blank=True, default="", help_text="Empty until one is chosen.")
    language = models.CharField(max_length=15, blank=True, default="", help_text="Empty until one is chosen.")
    last_language = models.CharField(
        max_length=15, default=active_language, help_text="The one in which they last read the site."
    )
    last_seen = models.DateTimeField(default=timezone.now, help_text="Right to within a day.")

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="unique_name_in_any_case")]

    def get_absolute_url(self) -> str:
        return hooks.profile_url.ask(self)

    def lock(self) -> "User | None":
        """Lock this account until the transaction ends. Returns it as it is now, or None if it is deleted.

        `no_key` avoids a deadlock: whoever holds a table that we wait for can still insert a notice for us.
        """
        return User.objects.select_for_update(no_key=True).filter(pk=self.pk).first()

    @property
    def label(self) -> str:
        """What is shown beside the name, if this is not a person's own account."""
        if self.bot:
            return "bot"
        if self.is_guest:
            return "guest"
        return "program" if self.is_program else ""

    @property
    def reading_language(self) -> str:
        """The language of mail and push."""
        return next(filter(is_offered, (self.language, self.last_language)), settings.LANGUAGE_CODE)

    @property
    def verified_email(self) -> str:
        """The address to which the site may write, or "" if there is none."""
        addresses = self.emailaddress_set.all()  # type: ignore[attr-defined]  # allauth has no types.
        return next((address.email for address in addresses if address.verified), "")


class BlockManager(models.Manager["Block"]):
    def between(self, user: User, others: Iterable[User | int | None]) -> bool:
        """Whether this user blocks any of the others (users or their keys), or any of them this user."""
        others = [other for other in others if other is not None]
        return self.filter(Q(by=user, whom__in=others) | Q(by__in=others, whom=user)).exists()


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    whom = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")

    objects = BlockManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "whom"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.whom}"


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class SignupClosure(models.Model):
    """While this row exists, the site takes no new accounts and no new guests."""

    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Closed since {self.since:%Y-%m-%d}"
