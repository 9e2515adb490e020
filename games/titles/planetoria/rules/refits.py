"""Landing a ship and repairing it in one move, which leaves the field and the repair to the rules."""

from games.core.engine import Event, Move
from games.titles.planetoria.rules import placing
from games.titles.planetoria.rules.effects import debuffs
from games.titles.planetoria.rules.state import BATTLE, Field, Piece, State


def needs_repair(piece: Piece) -> bool:
    return piece.life < piece.max_life or piece.shield < (piece.max_shield or 0) or bool(debuffs(piece))


def refit_moves(state: State, landing: list[Field]) -> list[Move]:
    if not landing or state.tally.repaired == "mothership":
        return []
    return [
        f"refit {field}"
        for field in BATTLE
        if (piece := state.own.fields.get(field))
        and not piece.spent
        and piece.kind == "ship"
        and piece.face_up
        and needs_repair(piece)
    ]


def repair_for(piece: Piece) -> str | tuple[int, int]:
    """The debuff to remove or, with none, the shield and life to restore. Life comes first.

    Of the debuffs corrosion does, since it goes on taking life in the landing zone.
    """
    if carried := debuffs(piece):
        return "corrosion" if piece.corroded else carried[0]
    return max(placing.repair_splits(piece), key=lambda split: split[::-1])


def refit(state: State, origin: Field) -> list[Event]:
    field, repair = placing.free_fields(state)[1][0], repair_for(state.own.fields[origin])
    events = placing.move_unit(state, "land", origin, field)
    if isinstance(repair, str):
        return events + placing.cure(state, field, repair)
    return events + placing.repair(state, field, *repair)
