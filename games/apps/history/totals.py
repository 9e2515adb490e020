"""One game's running totals, in memory: ratings, tallies, bests and rivalries."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, NamedTuple, Self

from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from games.apps.history import ratings
from games.apps.history.models import Best, FormerSkill, Outcome, Rating, Rivalry, Tally, Verdict
from games.apps.history.ratings import NEWCOMER, Skill
from games.apps.tables.models import Seat, Table

Rows = dict[tuple[Any, ...], tuple[Any, ...]]  # Each row's values by its key.


class RowLayout(NamedTuple):
    """How one model's rows are held in memory, and compared with the stored ones."""

    model: type[Model]
    key: tuple[str, ...]
    values: tuple[str, ...]

    def read(self, game: str, **where: Any) -> Rows:
        found = self.model._default_manager.filter(game=game, **where).order_by()
        size = len(self.key)
        return {row[:size]: row[size:] for row in found.values_list(*self.key, *self.values)}

    def write(self, game: str, wanted: Rows, stored: Rows) -> None:
        """Turn the stored rows into the wanted ones, touching only those that differ."""
        manager = self.model._default_manager
        for key in stored.keys() - wanted.keys():
            manager.filter(game=game, **dict(zip(self.key, key, strict=True))).delete()
        changed = [
            self.model(game=game, **dict(zip((*self.key, *self.values), (*key, *values), strict=True)))
            for key, values in wanted.items()
            if stored.get(key) != values
        ]
        unique = self.key if self.model is Outcome else (*self.key, "game")
        manager.bulk_create(
            self._of_existing_users(changed),
            update_conflicts=True,
            unique_fields=unique,
            update_fields=self.values,
        )

    def _of_existing_users(self, rows: Sequence[Model]) -> list[Model]:
        """An account can be deleted while a rebuild still holds its totals."""
        columns = [name for name in self.key if name in ("user_id", "opponent_id")]
        named = {getattr(row, name) for row in rows for name in columns}
        gone = named - User.objects.only("pk").in_bulk(named).keys()
        return [row for row in rows if not any(getattr(row, name) in gone for name in columns)]


OUTCOMES = RowLayout(
    Outcome,
    ("user_id", "table_id"),
    (
        "finished_at",
        "verdict",
        "place",
        "score",
        "score_offset",
        "aided",
        "variant",
        "level_beaten",
        "mu_before",
        "sigma_before",
        "mu_after",
    ),
)
RATINGS = RowLayout(Rating, ("user_id",), ("mu", "sigma", "games"))
TALLIES = RowLayout(Tally, ("user_id", "verdict", "place"), ("games", "total_score", "best_score"))
BESTS = RowLayout(Best, ("user_id", "variant"), ("score", "level_beaten"))
RIVALRIES = RowLayout(Rivalry, ("user_id", "opponent_id"), ("games", "ahead", "behind"))


@dataclass
class Totals:
    game: str
    ratings: Rows = field(default_factory=dict)
    tallies: Rows = field(default_factory=dict)
    rivalries: Rows = field(default_factory=dict)
    bests: Rows = field(default_factory=dict)

    @classmethod
    def stored(cls, game: str, users: Collection[int]) -> Self:
        """The totals that a game among these users can change."""
        return cls(
            game,
            RATINGS.read(game, user__in=users),
            TALLIES.read(game, user__in=users),
            RIVALRIES.read(game, user__in=users, opponent__in=users),
            BESTS.read(game, user__in=users),
        )

    def copy(self) -> "Totals":
        return Totals(
            self.game, self.ratings.copy(), self.tallies.copy(), self.rivalries.copy(), self.bests.copy()
        )

    def save(self, stored: "Totals") -> None:
        RATINGS.write(self.game, self.ratings, stored.ratings)
        TALLIES.write(self.game, self.tallies, stored.tallies)
        RIVALRIES.write(self.game, self.rivalries, stored.rivalries)
        BESTS.write(self.game, self.bests, stored.bests)

    def add(self, tables: Sequence[Table]) -> Rows:
        """Add these finished tables to the totals, in this order. Returns their outcomes."""
        left = FormerSkill.objects.filter(seat__table__in=tables, seat__user=None)
        former = {seat: Skill(mu, sigma) for seat, mu, sigma in left.values_list("seat", "mu", "sigma")}
        return {
            (outcome.user_id, outcome.table_id): tuple(getattr(outcome, name) for name in OUTCOMES.values)
            for table in tables
            for outcome in self._count(table, former)
        }

    def _count(self, table: Table, former: Mapping[int, Skill]) -> Iterable[Outcome]:
        outcomes = {
            seat.user_id: Outcome(
                user_id=seat.user_id,
                table_id=table.pk,
                finished_at=table.finished_at or timezone.now(),
                verdict=verdict_of(table, seat),
                place=place_of(table, seat),
                score=seat.score or 0,
                score_offset=seat.score_offset,
                aided=was_aided(table, seat),
                variant=variant_of(table, seat),
                level_beaten=level_beaten_by(table, seat),
            )
            for seat in table.seated
            if seat.user_id is not None
        }
        for outcome in outcomes.values():
            self._add_to_tally(outcome)
            if outcome.variant:
                self._add_to_best(outcome)
        contested = [row for row in outcomes.values() if row.place and row.verdict != Verdict.PRACTICE]
        for mine, theirs in permutations(contested, 2):
            self._add_meeting(mine, theirs)
        if any(seat.place for seat in table.seated):  # Ratings follow the game as played.
            self._rate(ratings.rated_seats(table), outcomes, former)
        return outcomes.values()

    def _add_to_tally(self, outcome: Outcome) -> None:
        key = outcome.user_id, outcome.verdict, outcome.place
        games, total, best = self.tallies.get(key, (0, 0, None))
        if not outcome.aided and (best is None or best < outcome.shown_score):
            best = outcome.shown_score
        self.tallies[key] = games + 1, total + outcome.shown_score, best

    def _add_to_best(self, outcome: Outcome) -> None:
        key = outcome.user_id, outcome.variant
        score, level = self.bests.get(key, (outcome.shown_score, 0))
        self.bests[key] = max(score, outcome.shown_score), max(level, outcome.level_beaten)

    def _add_meeting(self, mine: Outcome, theirs: Outcome) -> None:
        key = mine.user_id, theirs.user_id
        games, ahead, behind = self.rivalries.get(key, (0, 0, 0))
        self.rivalries[key] = (
            games + 1,
            ahead + (mine.place < theirs.place),
            behind + (mine.place > theirs.place),
        )

    def _rate(
        self, seats: Sequence[Seat], outcomes: Mapping[int, Outcome], former: Mapping[int, Skill]
    ) -> None:
        if not seats:
            return
        held = [self.ratings.get((seat.user_id,), (*former.get(seat.pk, NEWCOMER), 0)) for seat in seats]
        after = ratings.skills_after(
            [Skill(mu, sigma) for mu, sigma, _ in held], [s.place or 0 for s in seats]
        )
        for seat, (mu, sigma, games), new in zip(seats, held, after, strict=True):
            if seat.user_id is not None:
                self.ratings[(seat.user_id,)] = new.mu, new.sigma, games + 1
                outcome = outcomes[seat.user_id]
                outcome.mu_before, outcome.sigma_before, outcome.mu_after = mu, sigma, new.mu


def place_of(table: Table, seat: Seat) -> int:
    """As it stands after any ruling, or 0 if there is none."""
    if table.ruling:
        return table.places[seat.number] if table.places else 0
    return seat.place or 0


def verdict_of(table: Table, seat: Seat) -> Verdict:
    if not (place := place_of(table, seat)):
        return Verdict.VOID if table.ruling else Verdict.ABANDONED
    if table.position is not None or sum(other.user_id == seat.user_id for other in table.seated) > 1:
        return Verdict.PRACTICE
    if place > 1:
        return Verdict.LOST
    return Verdict.WON if table.places.count(1) == 1 else Verdict.SHARED


def was_aided(table: Table, seat: Seat) -> bool:
    """Whether the player took a hint, or played on after the table's seal had ended and its deal was open."""
    sealed_until, finished_at = table.sealed_until, table.finished_at
    return seat.hinted or bool(sealed_until and finished_at and sealed_until <= finished_at)


def variant_of(table: Table, seat: Seat) -> str:
    """The variant whose best this game can be. Empty unless the player played all of it, unaided."""
    option = table.rules.voyage_option if table.is_installed else None
    is_own_work = table.result["ending"] == "played" and not (seat.forfeited or was_aided(table, seat))
    if option and is_own_work and verdict_of(table, seat) in (Verdict.WON, Verdict.SHARED, Verdict.LOST):
        return table.game_options.get(option.name, option.default)
    return ""


def level_beaten_by(table: Table, seat: Seat) -> int:
    """The difficulty of the built-in rival, from 1. It is 0 unless there was one, beaten outright."""
    if not (variant_of(table, seat) and verdict_of(table, seat) == Verdict.WON):
        return 0
    option = table.rules.difficulty_option
    if option is None or not table.rules.rivals(table.size):
        return 0
    level = table.game_options.get(option.name, option.default)
    return [*option.values].index(level) + 1 if level in option.values else 0
