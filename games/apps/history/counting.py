"""From finished tables to outcomes, ratings and tallies: once each, in the order in which they finished."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Prefetch, QuerySet
from django.utils import timezone

from games.apps.history import jobs, recounting
from games.apps.history.models import Ledger, Outcome
from games.apps.history.totals import OUTCOMES, Totals, level_beaten_by, place_of, variant_of, verdict_of
from games.apps.tables.models import Seat, Table

BATCH_SIZE = 100  # Tables in one transaction. On SQLite every move waits while it lasts.


def count(game: str, table_ids: Iterable[int]) -> dict[int, Exception]:
    """Count those of these tables that are of this game, finished, unsealed and not yet counted.

    A table that cannot be counted holds up no other. Returns the errors of such tables, by id.
    """
    ids = finished(game).filter(pk__in=table_ids, outcomes=None).values_list("pk", flat=True)
    return in_batches(list(ids), lambda batch: _count(game, batch))


def apply_ruling(game: str, table_id: int) -> None:
    """Have a counted table's outcomes and totals say what was ruled. Ratings stay."""
    with editing(game):
        for table in finished(game).filter(pk=table_id):
            for outcome in table.outcomes.select_related("user"):
                seat = table.seats_of(outcome.user)[0]
                outcome.verdict, outcome.place = verdict_of(table, seat), place_of(table, seat)
                outcome.variant, outcome.level_beaten = variant_of(table, seat), level_beaten_by(table, seat)
                outcome.save(update_fields=["verdict", "place", "variant", "level_beaten"])
            for outcome in table.outcomes.select_related("user"):
                recounting.recount(outcome.user, game)


def request_rebuild(game: str) -> None:
    jobs.REBUILD.schedule(game)


@contextmanager
def locked_ledger(game: str) -> Iterator[Ledger]:
    """A transaction in which nobody else changes what is counted of this game."""
    with transaction.atomic():
        yield Ledger.objects.select_for_update().get_or_create(game=game)[0]


@contextmanager
def editing(game: str) -> Iterator[None]:
    """For changing counted rows other than by counting. A rebuild that is under way is then done again."""
    with locked_ledger(game):
        Ledger.objects.filter(game=game).update(edits=F("edits") + 1)
        yield


def finished(game: str) -> QuerySet[Table]:
    """The tables that count, in the order in which they do."""
    seats: Prefetch[str] = Prefetch("seats", Seat.objects.defer("note"), to_attr="seated")
    tables = Table.objects.filter(game=game, finished_at__isnull=False).prefetch_related(seats)
    return tables.exclude(sealed_until__gt=timezone.now()).defer("snapshot").order_by("finished_at", "pk")


def in_batches(ids: Sequence[int], add: Callable[[Sequence[int]], None]) -> dict[int, Exception]:
    """Call `add` for the tables in order. A failed batch is tried table by table. Returns errors by id."""
    errors: dict[int, Exception] = {}
    batches = [ids[start : start + BATCH_SIZE] for start in reversed(range(0, len(ids), BATCH_SIZE))]
    while batches:
        batch = batches.pop()
        try:
            add(batch)
        except (InterfaceError, OperationalError):  # The database is down, which is no table's fault.
            raise
        except Exception as error:
            if len(batch) == 1:
                errors[batch[0]] = error
            else:
                batches += [[pk] for pk in reversed(batch)]
    return errors


def _count(game: str, ids: Sequence[int]) -> None:
    with locked_ledger(game):
        tables = list(finished(game).filter(pk__in=ids, outcomes=None))
        if _are_out_of_order(tables):
            request_rebuild(game)
        stored = Totals.stored(game, {user for table in tables for user in table.user_ids})
        totals = stored.copy()
        OUTCOMES.write(game, totals.add(tables), {})
        totals.save(stored)


def _are_out_of_order(tables: Sequence[Table]) -> bool:
    """Whether a later game of one of their players is rated already, as when two commit out of order."""
    rated = [table for table in tables if table.rated and table.result["places"]]
    if not rated:
        return False
    players = {user for table in rated for user in table.user_ids}
    theirs = Outcome.objects.filter(user__in=players, game=rated[0].game, mu_after__isnull=False)
    ended, pk = rated[0].finished_at or timezone.now(), rated[0].pk
    return theirs.filter(finished_at__gte=ended).exclude(finished_at=ended, table__lt=pk).exists()
