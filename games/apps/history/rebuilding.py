"""Working out all of a game's ratings and totals again, while the site runs.

The sums are done in memory, outside any transaction. Only rows that differ are written, a few at a time, and
all the ratings at the very end, so nobody sees a rating that is half worked out. Games that are counted
meanwhile are taken in before each write of totals.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Max

from games.apps.history import counting
from games.apps.history.models import Ledger, Outcome
from games.apps.history.totals import BESTS, OUTCOMES, RATINGS, RIVALRIES, TALLIES, RowLayout, Rows, Totals

logger = logging.getLogger(__name__)

ROWS_PER_WRITE = 500


def rebuild(game: str) -> int:
    """Returns the number of tables that were counted. One that cannot be is logged and left out."""
    return _Rebuild(game).run()


class _Rebuild:
    def __init__(self, game: str) -> None:
        self.game = game
        self.totals = Totals(game)
        self.seen: set[int] = set()  # Tables that were counted, or that failed.
        self.counted = 0
        self.last_rated: tuple[datetime, int] | None = None
        self.is_outdated = False
        with counting.locked_ledger(game) as ledger:
            self.edits = ledger.edits
            self.last_outcome = Outcome.objects.aggregate(last=Max("pk"))["last"] or 0

    def run(self) -> int:
        self._count(list(counting.finished(self.game).values_list("pk", flat=True)))
        self._catch_up()
        self._write_totals(TALLIES)
        self._write_totals(RIVALRIES)
        self._write_totals(BESTS)
        self._catch_up()
        with self._writing() as ledger:
            self._catch_up()
            RATINGS.write(self.game, self.totals.ratings, RATINGS.read(self.game))
            if self.is_outdated or ledger.edits != self.edits:
                counting.request_rebuild(self.game)
        return self.counted

    @contextmanager
    def _writing(self) -> Iterator[Ledger]:
        with counting.locked_ledger(self.game) as ledger:
            began = time.monotonic()
            yield ledger
            # Pause as long as the write took. Other processes poll for SQLite's lock, and could starve.
            transaction.on_commit(partial(time.sleep, time.monotonic() - began))

    def _count(self, ids: Sequence[int]) -> None:
        self.seen.update(ids)
        for table, error in counting.in_batches(ids, self._count_batch).items():
            logger.error("The rebuild leaves out table %s, which cannot be counted.", table, exc_info=error)

    def _count_batch(self, ids: Sequence[int]) -> None:
        tables = list(counting.finished(self.game).filter(pk__in=ids))
        totals = self.totals.copy()  # If the batch fails, the totals must be as they were.
        outcomes = totals.add(tables)
        if outcomes != OUTCOMES.read(self.game, table__in=ids):
            with self._writing():
                OUTCOMES.write(self.game, outcomes, OUTCOMES.read(self.game, table__in=ids))
        self.totals = totals
        self.counted += len(tables)
        for ended in ((table.finished_at, table.pk) for table in tables if table.rated and table.finished_at):
            self.is_outdated |= self.last_rated is not None and ended < self.last_rated
            self.last_rated = ended

    def _catch_up(self) -> None:
        """Take in the games that were counted since the rebuild began."""
        later = Outcome.objects.filter(game=self.game, pk__gt=self.last_outcome).order_by()
        tables = dict(later.values_list("pk", "table"))
        self.last_outcome = max(tables, default=self.last_outcome)
        if new := set(tables.values()) - self.seen:
            self._count(list(counting.finished(self.game).filter(pk__in=new).values_list("pk", flat=True)))

    def _totals(self, layout: RowLayout) -> Rows:
        totals = self.totals
        return {TALLIES: totals.tallies, RIVALRIES: totals.rivalries, BESTS: totals.bests}[layout]

    def _write_totals(self, layout: RowLayout) -> None:
        stored, wanted = layout.read(self.game), self._totals(layout)
        wrong = defaultdict(list)
        for key in stored.keys() | wanted.keys():
            if stored.get(key) != wanted.get(key):
                wrong[key[0]].append(key)
        while wrong:
            users: list[int] = []
            keys: list[tuple[object, ...]] = []
            while wrong and len(keys) < ROWS_PER_WRITE:  # All of one player's rows change together.
                user, theirs = wrong.popitem()
                users.append(user)
                keys += theirs
            with self._writing():
                self._catch_up()
                stored, wanted = layout.read(self.game, user__in=users), self._totals(layout)
                layout.write(self.game, _only(wanted, keys), _only(stored, keys))


def _only(rows: Rows, keys: Sequence[tuple[object, ...]]) -> Rows:
    return {key: rows[key] for key in keys if key in rows}
