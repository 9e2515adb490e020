import secrets
from datetime import datetime, timedelta
from itertools import count
from typing import Self
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.apps.tables import catalogue, hooks
from games.apps.tables.bot_names import SEAT_NAMES
from games.apps.tables.clocks import HOLIDAY_DAYS, Clock, Pace, Span, within_allowance
from games.apps.tables.events import VoyageGame
from games.apps.tables.fields import MessageField
from games.core.bidi import isolated
from games.core.board import AnyBoard
from games.core.engine import Option, chance
from games.core.engine.game import AnyGame
from games.core.wording import gettext

STAND_IN_BOT = "easy"  # The bot that plays for someone who ran out of time or left.


def new_code() -> str:
    """Easy to read out, and hard to guess: nothing else protects a table that is found by its link."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


class Terms(models.Model):
    """What is played, and how a slow clock treats the late. A league hands its terms to its tables."""

    game = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    warning_hours = models.PositiveSmallIntegerField(
        default=24, help_text="How long before time runs out a player is warned. 0 is never."
    )
    last_warning_hours = models.PositiveSmallIntegerField(default=6)
    restart_hours = models.PositiveSmallIntegerField(
        default=24, help_text="The clock after a first time-out."
    )
    holiday_days = models.PositiveSmallIntegerField(
        default=HOLIDAY_DAYS, help_text="Days of holiday a year that stop a player's clock."
    )
    sandbox_off = models.BooleanField(default=False, help_text="Players cannot try moves out.")

    class Meta:
        abstract = True

    @property
    def is_installed(self) -> bool:
        """If not, `board` and `rules` raise `GameMissing`. Lists must do without them."""
        return catalogue.is_installed(self.game)

    @property
    def game_title(self) -> str:
        return catalogue.title_of(self.game)

    @property
    def board(self) -> AnyBoard:
        return catalogue.board_of(self.game)

    @property
    def rules(self) -> AnyGame:
        return self.board.game

    @property
    def rules_url(self) -> str:
        return hooks.rules_url.ask(self.game)

    @property
    def slow_clock_terms(self) -> dict[str, int]:
        names = ("warning_hours", "last_warning_hours", "restart_hours", "holiday_days")
        return {name: getattr(self, name) for name in names}


class Ruling(models.TextChoices):
    VOID = "void", gettext_lazy("Ruled void")
    RESTARTED = "restarted", gettext_lazy("Restarted by ruling")
    PLACED = "placed", gettext_lazy("Placed by ruling")


class Table(Terms):
    class Status(models.TextChoices):
        OPEN = "open"
        PLAYING = "playing"
        FINISHED = "finished"

    code = models.CharField(max_length=12, unique=True, default=new_code)
    size = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    public = models.BooleanField(default=True, help_text="Listed. Any other table is found by its link.")
    rated = models.BooleanField(default=False)
    casual = models.BooleanField(default=False, help_text="Someone sat down while its page said unrated.")
    guided = models.BooleanField(default=False, help_text="Explains each thing as it first comes up.")
    reserved = models.BooleanField(
        default=False, help_text="The site seated its players, so it asks them at any pace. Nobody can join."
    )
    sealed_until = models.DateTimeField(null=True, help_text="Until then only its player can open it.")
    event = MessageField(null=True, help_text="The league, challenge or voyage that it belongs to.")
    event_url = models.CharField(max_length=200, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    pace = models.CharField(max_length=4, choices=Pace, default=Pace.NONE)
    bank = models.DurationField(default=timedelta)
    per_turn = models.DurationField(default=timedelta)
    cap = models.DurationField(default=timedelta)
    paused = models.BooleanField(default=False, help_text="Its clocks stand still. Moves can be made.")

    seed = models.CharField(max_length=64, default=chance.new_seed)
    rules_version = models.PositiveSmallIntegerField(default=1)
    position = models.JSONField(null=True, help_text="Where it began, if it plays on from another game.")
    snapshot = models.BinaryField(default=b"", help_text="The game as it stands: see `snapshot.py`.")
    revisions = models.JSONField(
        default=list, help_text="The revision of each seat's board, then the spectators'."
    )
    result = models.JSONField(null=True)
    ruling = models.CharField(
        max_length=9, choices=Ruling, blank=True, help_text="What the organiser of its event has ruled."
    )
    ruled_places = models.JSONField(default=list, help_text="By seat, if the ruling gave any.")

    created_at = models.DateTimeField(default=timezone.now)
    ready_by = models.DateTimeField(null=True, help_text="Set while a full live table asks who is ready.")
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "public", "-created_at"])]

    def __str__(self) -> str:
        return f"{self.game} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.code])

    @property
    def next_game_url(self) -> str:
        return hooks.next_game_url.ask(self)

    @property
    def clock(self) -> Clock:
        return Clock(Pace(self.pace), self.bank, self.per_turn, self.cap)

    @property
    def seed_hash(self) -> str:
        return chance.seed_hash(self.seed)

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    @property
    def has_sandbox(self) -> bool:
        """Whether its players can try moves out."""
        is_contest = self.is_sealed or (self.pace == Pace.LIVE and self.rated)
        return self.status == Table.Status.PLAYING and not (self.sandbox_off or is_contest)

    @property
    def is_full(self) -> bool:
        return len(self.seated) == self.size

    @property
    def is_asking(self) -> bool:
        """It is full, and waits for its players to say that they are ready."""
        return self.status == Table.Status.OPEN and self.is_full

    @property
    def fewest_players(self) -> int:
        """How far a reserved table can shrink. A group's game never turns into a solo game."""
        return max(min(2, self.size), self.rules.seat_counts[0] if self.is_installed else 1)

    @property
    def is_organised(self) -> bool:
        """Its result matters to others than its players, who therefore cannot call it off."""
        return self.event is not None and not isinstance(self.event, VoyageGame)

    @property
    def awaits_the_lot(self) -> bool:
        """Its seats' numbers mean nothing yet. Nobody may pick a kit knowing who starts."""
        is_fresh = self.status == Table.Status.OPEN and self.position is None
        return is_fresh and self.is_installed and bool(self.rules.kits)

    @property
    def may_be_rated(self) -> bool:
        """Whether it will be rated if the free seats, too, are each taken by a different account."""
        users = {seat.user for seat in self.seated if seat.user is not None and not seat.user.is_guest}
        one_kind = len({bool(user.bot) for user in users}) == 1  # People, or the site's own bot accounts.
        fresh_game = self.size > 1 and self.position is None
        return len(users) == len(self.seated) and one_kind and fresh_game and not self.casual

    @property
    def places(self) -> list[int]:
        """As they stand after any ruling. There are none in a running, abandoned or void game."""
        return list(self.ruled_places if self.ruling else self.result["places"] if self.result else [])

    @property
    def is_deserted(self) -> bool:
        """Every person at it has forfeited, and only bots are left."""
        people = [seat for seat in self.seated if not seat.bot]
        return bool(people) and all(seat.forfeited for seat in people)

    @property
    def has_rivals_left(self) -> bool:
        """False if all the other people who played have deleted their accounts."""
        return len(self.user_ids) > 1 or all(seat.user_id or seat.bot for seat in self.seated)

    @property
    def is_practice(self) -> bool:
        """One person against bots, with nothing at stake."""
        has_rivals = bool(self.rules.rivals(self.size)) or any(seat.bot for seat in self.seated)
        return has_rivals and len(self.user_ids) == 1 and not (self.rated or self.event or self.is_sealed)

    @property
    def game_options(self) -> dict[str, str]:
        """What the rules are given. `options` lacks any option that is newer than the table."""
        return self.rules.stored_options(self.options)

    @property
    def variant(self) -> tuple[Option, str] | None:
        """The option that rotates, such as the Moon's adventure, with its value here."""
        for option in self.rules.options if self.is_installed else ():
            if option.rotates and (value := self.game_options.get(option.name, "")) in option.values:
                return option, value
        return None

    @property
    def variant_label(self) -> str:
        if self.variant is None:
            return ""
        option, value = self.variant
        return f"{gettext(option.label)}: {gettext(option.values[value])}"

    @property
    def rules_url(self) -> str:
        """Opens at the variant that is played here."""
        if self.variant is None:
            return super().rules_url
        return f"{super().rules_url}?{urlencode({'variant': self.variant[1]})}#variant"

    @property
    def option_labels(self) -> list[tuple[str, str]]:
        """Each option that matters here, with its value, in words."""
        labels = []
        for option in self.rules.options if self.is_installed else ():
            value = self.game_options.get(option.name)
            if value is not None and (self.size == 1 or not option.solo_only):
                words = gettext(option.values[value]) if value in option.values else value
                labels.append((gettext(option.label), words))
        return labels

    @cached_property
    def seated(self) -> list["Seat"]:
        """The taken seats in order, read once. For many tables, prefetch with `WITH_SEATS`."""
        return list(self.seats.select_related("user"))

    @cached_property
    def away_until(self) -> dict[int, datetime]:
        """When each player who is on holiday from this game comes back, by user id."""
        if self.pace != Pace.SLOW or self.status != Table.Status.PLAYING:
            return {}
        now = timezone.now()
        current = Holiday.objects.filter(user__in=self.user_ids, starts__lte=now, ends__gt=now)
        away = set(current.values_list("user", flat=True))
        return {
            seat.user_id: ends
            for seat in self.seated
            if seat.user_id in away
            for starts, ends in seat.holidays()
            if starts <= now < ends
        }

    def preload(self) -> Self:
        """Read now all that drawing this table needs, so that it can be drawn without the database."""
        _ = self.seated, self.away_until
        return self

    @property
    def names(self) -> list[str]:
        """A different name for each taken seat, then those of any built-in rivals."""
        own = [seat.name for seat in self.seated]
        names: list[str] = []
        for name in own:
            if name in names:  # "ada 2" may be another player's own name.
                numbered = (f"{name} {number}" for number in count(2))
                name = next(free for free in numbered if free not in names and free not in own)
            names.append(name)
        return [*names, *self.rules.rivals(self.size)] if self.is_installed else names

    @property
    def user_ids(self) -> set[int]:
        return {seat.user_id for seat in self.seated if seat.user_id is not None}

    def seats_of(self, user: User | AnonymousUser) -> list["Seat"]:
        user_id = user.pk
        return [] if user_id is None else [seat for seat in self.seated if seat.user_id == user_id]

    def is_open_to(self, user: User | AnonymousUser) -> bool:
        return not self.is_sealed or bool(self.seats_of(user))


class Seat(models.Model):
    """A taken seat. With neither a user nor a bot, its player has deleted their account."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)
    kit = models.TextField(blank=True)
    active = models.BooleanField(default=True, help_text="The game is unfinished, and not forfeited.")
    via_api = models.BooleanField(default=False, help_text="Taken by a program, which is always ready.")
    ready = models.BooleanField(default=False, help_text="Its player has said so, since the table filled.")
    opened = models.BooleanField(default=False, help_text="Its player saw the started game while active.")
    hinted = models.BooleanField(default=False, help_text="Its player took a hint, so it sets no best.")

    waiting_since = models.DateTimeField(null=True, help_text="Set exactly while it is to move.")
    turn = models.IntegerField(null=True, help_text="The game's number for its latest turn.")
    paid_turn = models.IntegerField(null=True, help_text="The last turn for which the clock got its time.")
    bank = models.DurationField(default=timedelta, help_text="Time left; while to move, at `waiting_since`.")
    deadline = models.DateTimeField(null=True, help_text="When the bank runs out, holidays allowed for.")
    alerts = models.PositiveSmallIntegerField(
        default=0, help_text="How many of this turn's alerts were sent or skipped."
    )
    time_outs = models.PositiveSmallIntegerField(default=0)
    stand_in = models.BooleanField(default=False, help_text="A bot plays the rest of this turn.")
    forfeited = models.BooleanField(default=False)
    proposes = models.CharField(max_length=8, blank=True, help_text="An agreed ending: draw or abandon.")

    place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    finished_at = models.DateTimeField(null=True)

    note = models.TextField(blank=True)
    plan = models.TextField(blank=True, help_text="Its player's private plan: see `plans.py`.")
    chat_read = models.BigIntegerField(default=0, help_text="The id of the last chat line seen.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat")]
        indexes = [
            models.Index(fields=["user", "table"], condition=Q(active=True), name="active_seats"),
            models.Index(fields=["user", "-finished_at"], name="finished_seats"),
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="running_clocks"),
        ]

    def __str__(self) -> str:
        return f"{self.name} in seat {self.number}"

    @property
    def name(self) -> str:
        if self.user is not None:
            return isolated(self.user.username)
        return gettext(SEAT_NAMES.get(self.bot, self.bot)) if self.bot else gettext("Former player")

    @property
    def score_offset(self) -> int:
        """See `Board.score_offset`."""
        table = self.table
        if not (self.kit and table.is_installed):
            return 0
        return table.board.score_offset(self.kit, table.game_options)

    @property
    def to_move(self) -> bool:
        return self.waiting_since is not None

    @property
    def is_ready(self) -> bool:
        is_asked = self.table.pace == Pace.LIVE or self.table.reserved
        return not is_asked or self.ready or self.via_api or bool(self.acting_bot)

    @property
    def has_company(self) -> bool:
        """Another person sits at its table, or did until they deleted their account."""
        return any(not seat.bot and seat.user_id != self.user_id for seat in self.table.seated)

    @property
    def sandbox_url(self) -> str:
        """Empty at a hot seat, where the menu outlasts a turn and would lead to another seat's secrets."""
        is_hot_seat = sum(seat.user_id == self.user_id for seat in self.table.seated) > 1
        return hooks.sandbox_url.ask(self, None) if self.table.has_sandbox and not is_hot_seat else ""

    @property
    def was_reminded(self) -> bool:
        """Its game has no clock, but a reminder has given this turn a last one: see `stalling.py`."""
        return self.table.pace == Pace.NONE and bool(self.bank)

    @property
    def is_out_of_time(self) -> bool:
        """On a slow clock, only the second time-out forfeits the game."""
        return self.time_outs > (1 if self.table.pace == Pace.SLOW else 0)

    @property
    def no_show(self) -> bool:
        """Its player ran out of time, or was put out, without ever opening the game. That is not rated."""
        return not self.opened and (self.forfeited or self.time_outs > 0)

    @property
    def acting_bot(self) -> str:
        """The level of the bot that moves for this seat just now: its own, its account's or a stand-in."""
        if self.forfeited or self.stand_in:
            return STAND_IN_BOT
        return self.bot or (self.user.bot if self.user else "")

    def holidays(self) -> list[Span]:
        """Those that affect this seat's clock, now or later."""
        if self.table.pace == Pace.LIVE or self.user is None:
            return []
        booked = [(holiday.starts, holiday.ends) for holiday in self.user.holidays.all()]
        if self.table.holiday_days < HOLIDAY_DAYS:
            return within_allowance(booked, ZoneInfo(self.user.time_zone), self.table.holiday_days)
        return [(starts, ends) for starts, ends in booked if ends > (self.waiting_since or timezone.now())]


WITH_SEATS: "models.Prefetch[str]" = models.Prefetch(
    "seats", Seat.objects.select_related("user"), to_attr="seated"
)


class LoggedMove(models.Model):
    """A line of a running game's append-only log. A finished game's lines move into its `Archive`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    frame = models.BinaryField(help_text="What was done and the position after it: see `frames.py`.")

    class Meta:
        db_table = "tables_move"
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"Move {self.number}"


class Archive(models.Model):
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    frames = models.BinaryField()

    def __str__(self) -> str:
        return f"Archive of table {self.pk}"


class Invitation(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_invitation")]

    def __str__(self) -> str:
        return f"Invitation to {self.user}"


class Holiday(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    end_known = models.BooleanField(default=False, help_text="Its player ended it, or was told of its end.")

    class Meta:
        ordering = ["starts"]

    def __str__(self) -> str:
        return f"{self.user} is away until {self.ends}"


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"


class MissingGame(models.Model):
    """A game that has unfinished tables or a league, and whose package was not installed at a start."""

    game = models.CharField(max_length=40, unique=True)
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.game}, missing since {self.since}"
