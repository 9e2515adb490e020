"""What the `hard` bot would do."""

import logging

from django.utils.translation import gettext as _

from accounts.limits import throttle
from games.apps.coach import pools
from games.apps.tables.exceptions import NotYours, Refused
from games.apps.tables.locking import locked
from games.apps.tables.models import Seat
from games.apps.tables.seat_view import SeatView
from games.core.bots import hints
from games.core.bots.pool import MOVE_TIMEOUT, PoolError
from games.core.engine import Move
from games.titles.registry import TITLES

logger = logging.getLogger(__name__)


def hint(seat_view: SeatView) -> Move:
    if seat_view.seat is None or not seat_view.table.is_practice:
        raise NotYours(_("Hints are for your own unrated games against bots."))
    if not seat_view.moves:
        raise Refused(_("It is not your turn."))
    throttle(f"hint:{seat_view.seat.user_id}", 60, 60)
    title = TITLES[seat_view.table.game]
    try:
        return pools.for_hints.run(
            hints.hint, title.heuristics, seat_view.view, seat_view.seat.number, timeout=MOVE_TIMEOUT
        )
    except PoolError as error:  # No simpler bot steps in: the review could call its move a mistake.
        logger.error("The coach found no hint in %s. %s", title.slug, error)
        raise Refused(_("The coach found no hint just now. Ask again in a moment.")) from None


def mark_as_hinted(seat: Seat) -> bool:
    """Call it before showing a hint. Returns whether that is the first of a game that still runs."""
    if seat.hinted:
        return False
    with locked(seat.table.code) as table:
        return table.result is None and bool(table.seats.filter(pk=seat.pk, hinted=False).update(hinted=True))
