from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.apps.tables import hooks
from games.apps.tables.catalogue import board_of
from games.apps.tables.events import DailyChallenge
from games.apps.tables.models import Table
from games.core.board import AnyBoard
from games.core.engine import chance


def today() -> date:
    """The same day all over the world."""
    return timezone.localdate(timezone=UTC)


class Challenge(models.Model):
    day = models.DateField(unique=True)
    game = models.CharField(max_length=40)
    options = models.JSONField(
        default=dict, help_text="The options that rotate. The rest have their defaults."
    )
    seed = models.CharField(max_length=64, default=chance.new_seed, help_text="Secret until the day is over.")

    def __str__(self) -> str:
        return str(DailyChallenge(self.day))

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.day.isoformat()])

    @property
    def board(self) -> AnyBoard:
        return board_of(self.game)

    @property
    def rules_url(self) -> str:
        return hooks.rules_url.ask(self.game)

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), UTC)

    @property
    def is_over(self) -> bool:
        return self.day < today()

    @property
    def option_labels(self) -> list[tuple[str, str]]:
        return Table(game=self.game, size=1, options=self.options).option_labels


class Attempt(models.Model):
    """An account's one try at a challenge."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.challenge.day}"
