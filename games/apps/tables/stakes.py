"""What resigning a game costs. The page that asks first says all of it."""

from collections.abc import Iterator
from itertools import chain

from django.utils.translation import gettext as _

from games.apps.tables import hooks
from games.apps.tables.models import Seat


def of_forfeit(seat: Seat) -> list[str]:
    return [*_at_the_table(seat), *chain.from_iterable(hooks.forfeit_costs.send(seat))]


def _at_the_table(seat: Seat) -> Iterator[str]:
    staying = [other for other in seat.table.seated if other != seat and not other.forfeited]
    if len(staying) > 1 and not all(other.bot for other in staying):
        yield _("A bot plays on in your seat.")
    else:
        yield _("The game ends at once.")
    if seat.table.rated:
        yield _("It counts for your rating.")
