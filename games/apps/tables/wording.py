"""Events and results in words."""

from collections.abc import Collection, Iterable, Sequence

import msgspec

from games.apps.tables.models import Ruling, Table
from games.core.board import AnyBoard
from games.core.engine import Event
from games.core.engine.match import Result
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed

TABLE_EVENTS = {
    "table-forfeit": gettext_noop("%(name)s forfeits the game."),
    "table-time-out": gettext_noop("%(name)s runs out of time."),
    "table-stand-in": gettext_noop("A bot plays this turn for %(name)s."),
    "table-draw": gettext_noop("The players agree to a draw."),
    "table-abandon": gettext_noop("The game is abandoned."),
    "table-ruling": gettext_noop("A ruling ends the game."),
    "table-deserted": gettext_noop("Only bots are left, so the game is placed by its score."),
    "table-stop": gettext_noop("Time is up, and the game is placed by its score."),
}


def describe(board: AnyBoard, names: Sequence[str], event: Event) -> str:
    if event.kind in TABLE_EVENTS:
        return _(TABLE_EVENTS[event.kind]) % {"name": "" if event.seat is None else names[event.seat]}
    return board.describe(event, names)


def lines(board: AnyBoard, names: Sequence[str], events: Iterable[Event]) -> list[str]:
    return [line for event in events if (line := describe(board, names, event))]


def headline(names: Sequence[str], places: Sequence[int], *, by_tie_break: bool = False) -> str:
    """Who won.

    >>> headline(["ada", "ben", "cleo"], [1, 3, 1])
    'ada and cleo share the win'
    """
    if not places:
        return _("The game was abandoned")
    winners = [name for name, place in zip(names, places, strict=True) if place == 1]
    if len(winners) == len(names):
        return _("A draw")
    if len(winners) == 1:
        words = _("%(name)s wins on a tie-break") if by_tie_break else _("%(name)s wins")
        return words % {"name": winners[0]}
    words = _("%(names)s share the win on a tie-break") if by_tie_break else _("%(names)s share the win")
    return words % {"names": listed(winners)}


def tie_break_decided(result: Result, forfeits: Collection[int | None]) -> bool:
    """Whether someone who played to the end has the winner's score, and yet did not win.

    >>> level = Result(scores=[7, 7, 3], places=[2, 1, 3], ending="played")
    >>> tie_break_decided(level, forfeits=[]), tie_break_decided(level, forfeits=[0])
    (True, False)
    """
    if not result.places:
        return False
    best = result.scores[result.places.index(1)]
    return any(
        score == best and place > 1 and seat not in forfeits
        for seat, (score, place) in enumerate(zip(result.scores, result.places, strict=True))
    )


def headline_of(table: Table) -> str:
    """Who won a finished table, as it stands after any ruling."""
    if table.ruling == Ruling.VOID:
        return _("The game was ruled void")
    if table.ruling == Ruling.RESTARTED:
        return _("The game was restarted")
    forfeits = [seat.number for seat in table.seated if seat.forfeited]
    by_tie_break = not table.ruling and tie_break_decided(msgspec.convert(table.result, Result), forfeits)
    return headline(table.names, table.places, by_tie_break=by_tie_break)


def cause_of(table: Table) -> str:
    """What decided a finished table."""
    if table.ruling:
        return _("By ruling")
    match table.result["ending"]:
        case "played":
            return _("Game over")
        case "forfeit":
            return _("By forfeit")
        case "stop" if table.is_deserted:
            return _("Placed by score when only bots were left")
        case "stop":
            return _("Placed by score when time was up")
    return _("Ended early")
