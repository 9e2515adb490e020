"""Every change to a league happens under its lock. A table's lock is taken after it, never before."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.leagues.models import League
from games.tables.refusals import Refused


@contextmanager
def locked_league(pk: int) -> Iterator[League]:
    """The league as it is now, in a transaction that no other change to it can overlap."""
    with transaction.atomic():
        if (league := League.objects.select_for_update().filter(pk=pk).first()) is None:
            raise Refused("This league has just been deleted.")
        yield league
