import secrets
from functools import cached_property

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games.apps.leagues.actions import Action
from games.apps.tables.clocks import DAY, HOUR, Clock, Pace
from games.apps.tables.models import Table, Terms
from games.infra.messages import Message, Name

MAX_ENTRANTS = 2000
SHORTEST_RATED_SEASON = 28 * DAY
IN_TURN = "in-turn"  # In place of an option's value: each season plays the next one.


def new_secret() -> str:
    return secrets.token_hex(12)


class League(Terms):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=60)
    about = models.TextField(blank=True, max_length=2000)
    seats = models.PositiveSmallIntegerField()
    by_invitation = models.BooleanField(default=False)
    key = models.CharField(max_length=24, default=new_secret)  # A link that carries it is an invitation.
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    deputy = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kept_editions = models.JSONField(default=dict, blank=True)  # By option. Others follow the newest.
    paused_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    signup_days = models.PositiveSmallIntegerField(default=14)
    play_days = models.PositiveSmallIntegerField(default=70)
    substitute_days = models.PositiveSmallIntegerField(default=7)
    group_size = models.PositiveSmallIntegerField(default=7)
    points = models.JSONField(default=list, blank=True)  # By place. Empty means the usual ones.
    forfeit_limit = models.PositiveSmallIntegerField(default=2)
    bank_hours = models.PositiveSmallIntegerField(default=72)
    turn_hours = models.PositiveSmallIntegerField(default=24)
    cap_hours = models.PositiveSmallIntegerField(default=120)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:league", args=[self.slug])

    @property
    def link(self) -> str:
        """The path to hand out: whoever has it can join."""
        return self.get_absolute_url() + (f"?key={self.key}" if self.by_invitation else "")

    @property
    def clock(self) -> Clock:
        return Clock(Pace.SLOW, self.bank_hours * HOUR, self.turn_hours * HOUR, self.cap_hours * HOUR)

    @cached_property
    def season(self) -> "Season":
        """The one that is not finished, read once. A league always has exactly one."""
        return self.seasons.latest("number")

    @property
    def is_new(self) -> bool:
        """It has never started a season."""
        return self.season.number == 1 and self.season.status == Season.Status.SIGNUP

    def options_for(self, number: int) -> dict[str, str]:
        """The options of the season with this number."""
        options = dict(self.options)
        for option in self.rules.options:
            if options.get(option.name) == IN_TURN:
                options[option.name] = list(option.values)[(number - 1) % len(option.values)]
        return options | self.editions

    @property
    def editions(self) -> dict[str, str]:
        """For seasons that are yet to start: the edition that the organiser keeps, or else the newest."""
        options = self.rules.options if self.is_installed else ()
        return {o.name: self.kept_editions.get(o.name, o.default) for o in options if o.editions}

    def is_run_by(self, user: User | AnonymousUser) -> bool:
        return user.pk is not None and user.pk in (self.organiser_id, self.deputy_id)


class Member(models.Model):
    """Someone's membership of a league, from one season to the next."""

    class Status(models.TextChoices):
        INVITED = "invited"
        ASKING = "asking"
        JOINED = "joined"
        REMOVED = "removed"

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=8, choices=Status)
    invitation_owed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class Season(models.Model):
    """It keeps the numbers that it started with, so that no later change rewrites its standings."""

    class Status(models.TextChoices):
        SIGNUP = "signup", "Signing up"
        STARTING = "starting"
        PLAYING = "playing"
        CLOSING = "closing"
        FINISHED = "finished"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.SIGNUP)
    options = models.JSONField(default=dict)
    starts_at = models.DateTimeField()
    substitutes_until = models.DateTimeField()
    ends_at = models.DateTimeField()
    end_moved = models.BooleanField(default=False, help_text="Play was extended or paused.")

    seed = models.CharField(max_length=24, default=new_secret, help_text="Decides the draw's lots.")
    swaps = models.JSONField(default=list, help_text="Pairs of users who change places in the draw.")
    draw = models.JSONField(default=list, help_text="While it starts: each group's tier, name and entries.")
    points = models.JSONField(default=list, help_text="The points for each place at a table.")
    forfeit_limit = models.PositiveSmallIntegerField(default=2)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_season_a_number"),
            models.UniqueConstraint(
                fields=["league"], condition=~Q(status="finished"), name="one_season_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return _("%(league)s, season %(number)d") % {"league": self.league, "number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("leagues:season", args=[self.league.slug, self.number])

    @property
    def entrants(self) -> models.QuerySet["Entry"]:
        """Those who play in it or, before the draw, are going to."""
        ready = Q(state=Entry.State.CONFIRMED, withdrawn=False, user__is_active=True)
        return self.entries.filter(ready | Q(group__isnull=False))

    @property
    def waiting_list(self) -> models.QuerySet["Entry"]:
        return self.entries.filter(state=Entry.State.WAITING, user__is_active=True).order_by("pk")

    @property
    def takes_substitutes(self) -> bool:
        begun = self.status in (self.Status.STARTING, self.Status.PLAYING)
        return begun and (self.league.paused_at or timezone.now()) < self.substitutes_until

    @property
    def rates_stopped_games(self) -> bool:
        """Not if an organiser could pick the moment of the stop, or left too little time to play."""
        return not self.end_moved and self.ends_at - self.starts_at >= SHORTEST_RATED_SEASON

    def log_action(self, action: Action, **fields: object) -> "LoggedAction":
        """Add a line to the public log. `fields` are further fields of `LoggedAction`."""
        return self.actions.create(league_id=self.league_id, message=action.stored(), **fields)

    @property
    def table_options(self) -> dict[str, str]:
        """Its editions are fixed only when sign-up closes, so a new one reaches a sign-up that is open."""
        if self.status == self.Status.SIGNUP:
            return {**self.options, **self.league.editions}
        return self.league.rules.stored_options(self.options) if self.league.is_installed else self.options

    @property
    def option_labels(self) -> list[tuple[str, str]]:
        return Table(game=self.league.game, size=self.league.seats, options=self.table_options).option_labels


class Group(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="groups")
    tier = models.PositiveSmallIntegerField(help_text="1 is the top.")
    name = models.CharField(max_length=6)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "name"], name="one_group_a_name")]

    def __str__(self) -> str:
        return _("Group %(name)s") % {"name": self.name}

    def get_absolute_url(self) -> str:
        return reverse("leagues:group", args=[self.season.league.slug, self.season.number, self.name])


class Entry(models.Model):
    """Someone's part in one season. Without a user, they have deleted their account."""

    class State(models.TextChoices):
        CONFIRMED = "confirmed"
        WAITING = "waiting"
        REPLACED = "replaced"

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.CONFIRMED)
    kit = models.TextField(blank=True)
    kit_name = models.TextField(blank=True)
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="entries")
    lot = models.PositiveSmallIntegerField(default=0, help_text="Their number in the group, from 0.")
    withdrawn = models.BooleanField(default=False, help_text="They left or were removed.")
    removed = models.BooleanField(default=False, help_text="It was an organiser who withdrew them.")
    has_moved = models.BooleanField(
        default=False, help_text="They have made a move this season. Cached, so it may lag behind."
    )

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["season", "user"], name="one_entry_a_season"),
            models.UniqueConstraint(fields=["group", "lot"], name="one_entry_a_lot"),
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else _("Former player")


class Fixture(models.Model):
    """One game of a group's schedule. Its result is its table's, unless there is a ruling."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="fixtures")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    lots = models.JSONField(help_text="Each seat's player, by their number in the group.")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="fixture")
    void = models.BooleanField(default=False)
    ruled_places = models.JSONField(default=list, help_text="By seat, if the result was overridden.")
    withdrawn_seats = models.JSONField(default=list, help_text="The seats that a withdrawal forfeited.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_fixture_a_number")]

    def __str__(self) -> str:
        return _("Game %(number)d of group %(group)s") % {"number": self.number, "group": self.group.name}


class LoggedAction(models.Model):
    """A line of the public log. It holds no names, so that a deleted account leaves none behind."""

    league = models.ForeignKey(League, models.CASCADE, related_name="actions")
    season = models.ForeignKey(Season, models.CASCADE, related_name="actions")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="actions")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="actions")
    message = models.JSONField(help_text="A key with its facts: see `actions.py`.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(help_text="As the organiser typed it. If empty, the action gives it.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "leagues_act"
        ordering = ["-pk"]

    def __str__(self) -> str:
        by = str(self.by) if self.by else _("A former organiser")
        player, other = (str(user or Name()) for user in (self.player, self.other))
        return str(replace(self.action, by=by, player=player, other=other))

    @property
    def action(self) -> Action:
        action = Message.load(self.message)
        assert isinstance(action, Action)
        return action

    @property
    def shown_reason(self) -> str:
        return self.reason or self.action.reason


class Announcement(models.Model):
    """A notice for many players that is not yet in every inbox. It outlives a deleted league."""

    key = models.CharField(max_length=200, unique=True)
    users = models.JSONField(help_text="The ids of those who are still to be told.")
    message = models.JSONField(null=True, help_text="None if it only takes notices away.")
    url = models.TextField()
    replaces = models.JSONField(help_text="Notices whose keys start with one of these are retracted.")

    def __str__(self) -> str:
        return self.key
