"""The two bots that do not plan."""

from random import Random
from typing import Any

from games.core.engine.chance import SampledChance
from games.core.engine.game import Move, SeatNumber
from games.core.heuristics import AnyHeuristics


def random(heuristics: AnyHeuristics, view: Any, seat: SeatNumber, rng: Random) -> Move:
    """Any legal move."""
    game = heuristics.game
    return rng.choice(game.legal_moves(game.sample(view, rng), seat))


def easy(heuristics: AnyHeuristics, view: Any, seat: SeatNumber, rng: Random) -> Move:
    """The move that looks best once made, or at random one that looks nearly as good."""
    game = heuristics.game
    sample = game.sample(view, rng)
    moves = heuristics.worth_trying(sample, seat)
    if len(moves) == 1:
        return moves[0]
    chance = SampledChance(rng)

    def after(state: Any, move: Move) -> Any:
        state = game.copy(state)
        game.play(state, seat, move, chance)
        return state

    def worth(state: Any) -> float:
        return heuristics.evaluate(state, seat, heuristics.weights)

    def worth_once_decided(state: Any) -> float:
        while seat in game.to_move(state) and not heuristics.decision_complete(state, seat):
            state = max((after(state, move) for move in heuristics.worth_trying(state, seat)), key=worth)
        return worth(state)

    worths = {move: worth_once_decided(after(sample, move)) for move in moves}
    good_enough = max(worths.values()) - heuristics.slack
    return rng.choice([move for move in moves if worths[move] >= good_enough])
