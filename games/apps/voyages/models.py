from django.conf import settings
from django.db import models
from django.urls import reverse

from games.apps.tables import catalogue
from games.apps.tables.events import VoyageGame
from games.apps.tables.models import Seat, Table, new_code


class Voyage(models.Model):
    """Each of its tables takes its terms from the one before."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    game = models.CharField(max_length=40)
    option = models.CharField(max_length=40, help_text="The name of the option that changes.")
    route = models.JSONField(help_text="That option's values, in order, as they were at the start.")
    reached = models.PositiveSmallIntegerField(default=1, help_text="How many tables it has opened.")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Voyage {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("voyages:standings", args=[self.code])

    @property
    def is_installed(self) -> bool:
        return catalogue.is_installed(self.game)

    @property
    def game_title(self) -> str:
        return catalogue.title_of(self.game)

    @property
    def event(self) -> VoyageGame:
        """For the table that it has reached."""
        following = self.route[self.reached] if self.reached < len(self.route) else ""
        return VoyageGame(self.reached, len(self.route), following)

    def rules_url(self, value: str) -> str:
        """Opens the rules at one game of the route."""
        return Table(game=self.game, options={self.option: value}).rules_url

    def table_of(self, number: int) -> Table | None:
        """None if that table is yet to open, or was closed before its game began."""
        return Table.objects.filter(leg__voyage=self, leg__number=number).first()


class Leg(models.Model):
    """One game of a voyage."""

    voyage = models.ForeignKey(Voyage, models.CASCADE, related_name="legs", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    table = models.OneToOneField(Table, models.CASCADE, related_name="leg")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["voyage", "number"], name="one_table_a_leg")]

    def __str__(self) -> str:
        return f"Game {self.number} of voyage {self.voyage_id}"


class Member(models.Model):
    """Whoever had one seat when the first game began. With neither a user nor a bot, a deleted account."""

    voyage = models.ForeignKey(Voyage, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="voyage_members"
    )
    bot = models.CharField(max_length=10, blank=True)
    has_left = models.BooleanField(default=False)
    seats = models.ManyToManyField(Seat, related_name="voyage_members")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return Seat(user=self.user, bot=self.bot).name
