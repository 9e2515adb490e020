"""The two bots that do not plan."""

from random import Random
from typing import Any

from games.core.engine.chance import SampledChance
from games.core.engine.game import AnyGame, Move, SeatNumber


def random(game: AnyGame, view: Any, seat: SeatNumber, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(game.legal_moves(game.sample(view, rng), seat))


def easy(game: AnyGame, view: Any, seat: SeatNumber, rng: Random) -> Move:
    """The move that looks best once made, or by lot one that looks nearly as good."""
    world = game.sample(view, rng)
    moves = game.worth_trying(world, seat)
    if len(moves) == 1:
        return moves[0]
    chance = SampledChance(rng)

    def after(state: Any, move: Move) -> Any:
        state = game.copy(state)
        game.play(state, seat, move, chance)
        return state

    def worth(state: Any) -> float:
        return game.evaluate(state, seat, game.weights)

    def worth_once_settled(state: Any) -> float:
        while seat in game.to_move(state) and not game.settled(state, seat):
            state = max((after(state, move) for move in game.worth_trying(state, seat)), key=worth)
        return worth(state)

    worths = {move: worth_once_settled(after(world, move)) for move in moves}
    good_enough = max(worths.values()) - game.slack
    return rng.choice([move for move in moves if worths[move] >= good_enough])
