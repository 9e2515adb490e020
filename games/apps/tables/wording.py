"""Events and results in words."""

from collections.abc import Iterable, Sequence

from django.utils.text import get_text_list

from games.apps.tables.models import Ruling, Table
from games.core.board import AnyBoard
from games.core.engine import Event

TABLE_EVENTS = {
    "table-forfeit": "{name} forfeits the game.",
    "table-time-out": "{name} runs out of time.",
    "table-stand-in": "A bot plays this turn for {name}.",
    "table-draw": "The players agree to a draw.",
    "table-abandon": "The game is abandoned.",
    "table-ruling": "A ruling ends the game.",
    "table-deserted": "Only bots are left, so the game is placed by its score.",
    "table-stop": "Time is up, and the game is placed by its score.",
}


def describe(board: AnyBoard, names: Sequence[str], event: Event) -> str:
    if event.kind in TABLE_EVENTS:
        return TABLE_EVENTS[event.kind].format(name="" if event.seat is None else names[event.seat])
    return board.describe(event, names)


def lines(board: AnyBoard, names: Sequence[str], events: Iterable[Event]) -> list[str]:
    return [line for event in events if (line := describe(board, names, event))]


def headline(names: Sequence[str], places: Sequence[int]) -> str:
    """Who won.

    >>> headline(["ada", "ben", "cleo"], [1, 3, 1])
    'ada and cleo share the win'
    """
    if not places:
        return "The game was abandoned"
    winners = [name for name, place in zip(names, places, strict=True) if place == 1]
    if len(winners) == len(names):
        return "A draw"
    return f"{winners[0]} wins" if len(winners) == 1 else f"{get_text_list([*winners], 'and')} share the win"


def headline_of(table: Table) -> str:
    """Who won a finished table, as it stands after any ruling."""
    if table.ruling == Ruling.VOID:
        return "The game was ruled void"
    if table.ruling == Ruling.RESTARTED:
        return "The game was restarted"
    return headline(table.names, table.places)


def cause_of(table: Table) -> str:
    """What decided a finished table."""
    if table.ruling:
        return "By ruling"
    match table.result["ending"]:
        case "played":
            return "Game over"
        case "forfeit":
            return "By forfeit"
        case "stop" if table.is_deserted:
            return "Placed by score when only bots were left"
        case "stop":
            return "Placed by score when time was up"
    return "Ended early"
