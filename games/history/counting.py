"""From finished tables to outcomes, ratings and tallies: once each, in the order in which they finished."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import permutations
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from games.history import ratings
from games.history.models import FormerSkill, Ledger, Outcome, Rating, Rivalry, Tally, Verdict
from games.history.ratings import NEWCOMER, Skill
from games.tables.models import Seat, Table

BATCH = 1_000


def count(game: str, table_ids: Iterable[int]) -> None:
    """Count those of these tables that are of this game, finished, unsealed and not yet counted."""
    with _ledger(game):
        tables = list(_finished(game).filter(pk__in=table_ids, outcomes=None))
        if _were_overtaken(tables):
            rebuild(game)
        else:
            _enter(game, tables)


def rebuild(game: str) -> int:
    """Forget all that was counted of this game, and count it again. Returns the number of tables."""
    with _ledger(game):
        for derived in (Outcome, Rating, Tally, Rivalry):
            derived.objects.filter(game=game).delete()
        ids = list(_finished(game).values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            _enter(game, list(_finished(game).filter(pk__in=ids[start : start + BATCH])))
    return len(ids)


@contextmanager
def _ledger(game: str) -> Iterator[None]:
    with transaction.atomic():
        Ledger.objects.select_for_update().get_or_create(game=game)
        yield


def _finished(game: str) -> QuerySet[Table]:
    tables = Table.objects.filter(game=game, finished_at__isnull=False)
    return tables.exclude(sealed_until__gt=timezone.now()).defer("snapshot").order_by("finished_at", "pk")


def _were_overtaken(tables: Sequence[Table]) -> bool:
    """Whether a later game of one of their players is rated already, as when two commit out of order."""
    rated = [table for table in tables if table.rated and table.result["places"]]
    if not rated:
        return False
    players = Seat.objects.filter(table__in=rated).values("user")
    theirs = Outcome.objects.filter(user__in=players, game=rated[0].game, mu_after__isnull=False)
    return theirs.filter(finished_at__gt=rated[0].finished_at).exists()


def _enter(game: str, tables: Sequence[Table]) -> None:
    seats = defaultdict(list)
    for seat in Seat.objects.filter(table__in=tables).only("table", "user", "number", "place", "score"):
        seats[seat.table_id].append(seat)
    books = Books(game, [seat for seated in seats.values() for seat in seated])
    for table in tables:
        books.enter(table, seats[table.pk])
    books.save()


def _verdict(table: Table, seat: Seat, *, hot_seat: bool) -> Verdict:
    if seat.place is None:
        return Verdict.ABANDONED
    if hot_seat or table.position is not None:
        return Verdict.PRACTICE
    if seat.place > 1:
        return Verdict.LOST
    return Verdict.WON if table.result["places"].count(1) == 1 else Verdict.SHARED


class Books:
    """The rows of one game that concern these seats' players, read once and written once."""

    def __init__(self, game: str, seats: Sequence[Seat]) -> None:
        users = {seat.user_id for seat in seats if seat.user_id is not None}
        theirs: dict[str, Any] = {"game": game, "user__in": users}
        former = FormerSkill.objects.filter(seat__in=[seat for seat in seats if seat.user_id is None])
        self.game = game
        self.outcomes: list[Outcome] = []
        self.former = {row.pk: Skill(row.mu, row.sigma) for row in former}
        self.ratings = {row.user_id: row for row in Rating.objects.filter(**theirs)}
        self.tallies = {(row.user_id, row.verdict, row.place): row for row in Tally.objects.filter(**theirs)}
        self.rivalries = {
            (row.user_id, row.opponent_id): row
            for row in Rivalry.objects.filter(**theirs, opponent__in=users)
        }

    def enter(self, table: Table, seats: Sequence[Seat]) -> None:
        users = [seat.user_id for seat in seats]
        outcomes = {
            seat.user_id: Outcome(
                user_id=seat.user_id,
                table_id=table.pk,
                game=self.game,
                finished_at=table.finished_at or timezone.now(),
                verdict=_verdict(table, seat, hot_seat=users.count(seat.user_id) > 1),
                place=seat.place or 0,
                score=seat.score or 0,
            )
            for seat in seats
            if seat.user_id is not None
        }
        self.outcomes += outcomes.values()
        for outcome in outcomes.values():
            self._tally(outcome)
        contested = [row for row in outcomes.values() if row.place and row.verdict != Verdict.PRACTICE]
        for mine, theirs in permutations(contested, 2):
            self._meet(mine, theirs)
        if table.rated and contested:
            self._rate(seats, outcomes)

    def _tally(self, outcome: Outcome) -> None:
        user, verdict, place = key = outcome.user_id, outcome.verdict, outcome.place
        if key not in self.tallies:
            self.tallies[key] = Tally(
                user_id=user, game=self.game, verdict=verdict, place=place, best_score=outcome.score
            )
        tally = self.tallies[key]
        tally.games += 1
        tally.total_score += outcome.score
        tally.best_score = max(tally.best_score, outcome.score)

    def _meet(self, mine: Outcome, theirs: Outcome) -> None:
        user, opponent = key = mine.user_id, theirs.user_id
        if key not in self.rivalries:
            self.rivalries[key] = Rivalry(user_id=user, opponent_id=opponent, game=self.game)
        rivalry = self.rivalries[key]
        rivalry.games += 1
        rivalry.ahead += mine.place < theirs.place
        rivalry.behind += mine.place > theirs.place

    def _skill(self, seat: Seat) -> Skill:
        if seat.user_id is None:
            return self.former.get(seat.pk, NEWCOMER)
        if seat.user_id not in self.ratings:
            self.ratings[seat.user_id] = Rating(user_id=seat.user_id, game=self.game, **NEWCOMER._asdict())
        return Skill(self.ratings[seat.user_id].mu, self.ratings[seat.user_id].sigma)

    def _rate(self, seats: Sequence[Seat], outcomes: dict[int, Outcome]) -> None:
        before = [self._skill(seat) for seat in seats]
        after = ratings.after(before, [seat.place or 0 for seat in seats])
        for seat, old, new in zip(seats, before, after, strict=True):
            if seat.user_id is not None:
                rating, outcome = self.ratings[seat.user_id], outcomes[seat.user_id]
                rating.mu, rating.sigma, rating.games = new.mu, new.sigma, rating.games + 1
                outcome.mu_before, outcome.sigma_before, outcome.mu_after = old.mu, old.sigma, new.mu

    def save(self) -> None:
        Outcome.objects.bulk_create(self.outcomes)
        _store(Rating, self.ratings.values(), ["mu", "sigma", "games"])
        _store(Tally, self.tallies.values(), ["games", "total_score", "best_score"])
        _store(Rivalry, self.rivalries.values(), ["games", "ahead", "behind"])


def _store(model: type[Model], rows: Iterable[Any], fields: list[str]) -> None:
    model._default_manager.bulk_create(
        list(rows), update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
