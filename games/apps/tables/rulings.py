"""An organiser's ruling on a game. It stands beside the result as played, which ratings follow."""

from collections.abc import Sequence

from games.apps.tables import hooks, play
from games.apps.tables.locking import locked, show_change
from games.apps.tables.models import Ruling, Table
from games.core.engine import Event


def rule(code: str, ruling: Ruling, places: Sequence[int] = ()) -> None:
    """Record a ruling in place of any earlier one. `places` go by seat. A running game ends, unrated."""
    with locked(code) as table:
        table.ruling, table.ruled_places = ruling, [*places]
        table.save(update_fields=["ruling", "ruled_places"])
        if table.status == Table.Status.PLAYING:
            play.end(table, "abandon", logged_as=Event("table-ruling"))
        else:
            show_change(table)
            hooks.result_changed.send(table)


def link_new_table(code: str, new: Table) -> None:
    """Let a restarted game lead to the table where it begins again, in place of a rematch."""
    with locked(code) as table:
        table.rematch = new
        table.save(update_fields=["rematch"])
        show_change(table)
