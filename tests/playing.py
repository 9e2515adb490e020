"""Setting up and playing tables through the real services."""

from datetime import UTC, datetime
from random import Random

from games.apps.tables import play, updates
from games.apps.tables.drawing import table_region
from games.apps.tables.models import Table
from games.apps.tables.seat_view import view_for
from games.apps.tables.starting import Player, start_table
from games.core.bots import BOTS
from games.infra.jobs.running import run_all_due
from games.titles.registry import TITLES

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)  # Where the `wait` fixture starts the time.


def start(*who, game="comet", options=None, **fields):
    """A running table. Each of `who` is a user or a bot's level, in seat order."""
    players = [Player(bot=one) if isinstance(one, str) else Player(one) for one in who]
    return start_table(game, players, options, **fields)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def seat_view(table, number):
    table = fresh(table)
    return view_for(table, None if number is None else table.seated[number])


def move(table, number, *moves):
    """Make these moves for a person's seat. Returns the table as it then stands."""
    for text in moves:
        seen = seat_view(table, number)
        table = play.submit_move(table.code, seen.seat.user, number, text, seen.version)
    return table


def undo(table, number):
    seen = seat_view(table, number)
    return play.undo(table.code, seen.seat.user, number, seen.version)


def play_out(table, bot="random", seed=1, moves=20_000):
    """Play the people's seats as this bot would, and run due work, to the end or for so many moves."""
    rng = Random(seed)
    for _ in range(moves):
        table = fresh(table)
        if table.result is not None:
            break
        seat = next((seat for seat in table.seated if seat.to_move and not seat.acting_bot), None)
        if seat is None:
            assert run_all_due(), "the game is stuck"
            continue
        seen = view_for(table, seat)
        chosen = BOTS[bot](TITLES[table.game].heuristics, seen.view, seat.number, rng)
        play.submit_move(table.code, seat.user, seat.number, chosen, seen.version)
    run_all_due()
    return fresh(table)


def told(user):
    """Their notices in words, oldest first."""
    return [notice.text for notice in user.notices.order_by("pk")]


def draw_table(table, user):
    return updates.html_of(table_region(table, user))


def draw_board(board, scene):
    return updates.html_of(board.region(scene))
