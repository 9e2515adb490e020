"""Playing on from a position of a past game."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.apps.history.replays import Replay
from games.apps.tables import seating
from games.apps.tables.clocks import NO_CLOCK
from games.apps.tables.exceptions import Illegal
from games.apps.tables.models import Table
from games.apps.tables.starting import Player, make_table, seat_player
from games.core.engine.records import Position


@transaction.atomic
def fork(replay: Replay, at: int, host: User, players: Sequence[Player | None]) -> Table:
    """An unrated, by-link table with a seed of its own. `players` go by seat; None leaves one open."""
    game, state = replay.board.game, replay.state(at)
    if not game.to_move(state):
        raise Illegal(_("The game is over in this position. Step back, and play on from there."))
    seating.check_room_for_another(host)
    position = msgspec.to_builtins(Position(game.state_format, msgspec.json.decode(game.encode(state))))
    position["kits"] = [*replay.kits]  # For whoever takes an open seat later.
    table = make_table(
        game.slug, len(replay.kits), replay.options, NO_CLOCK, host=host, public=False, position=position
    )
    table.refresh_from_db(fields=["position"])  # As its record will have it: PostgreSQL reorders keys.
    table.seated = []
    for number, (player, kit) in enumerate(zip(players, replay.kits, strict=True)):
        if player is not None:
            seat_player(table, replace(player, kit=kit), number)
    return table
