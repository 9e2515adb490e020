"""What the `hard` bot would do."""

import logging

from accounts.limits import throttle
from games.bots import hints
from games.bots.pool import PATIENCE, Fault
from games.coach import thinking
from games.engine import Move
from games.tables.refusals import NotYours, Refused
from games.tables.sight import Sight

logger = logging.getLogger(__name__)


def hint(sight: Sight) -> Move:
    if sight.seat is None or not sight.table.is_practice:
        raise NotYours("Hints are for your own unrated games against bots.")
    if not sight.moves:
        raise Refused("It is not your turn.")
    throttle(f"hint:{sight.seat.user_id}", 60, 60)
    game = sight.table.rules
    try:
        return thinking.for_hints.run(hints.hint, game, sight.view, sight.seat.number, timeout=PATIENCE)
    except Fault as fault:  # No simpler bot steps in: the review could call its move a mistake.
        logger.error("The coach found no hint in %s. %s", game.slug, fault)
        raise Refused("The coach found no hint just now. Ask again in a moment.") from None
