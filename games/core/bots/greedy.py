"""A greedy choice with noise, for games whose forecasts make search unnecessary."""

from random import Random
from typing import Any, NamedTuple

from games.core.bots.evaluator import Evaluator
from games.core.engine import Chance, Move, SeatNumber


class Choice(NamedTuple):
    move: Move
    state: Any  # Once the decision that the move opens has been taken to its end.
    worth: float


def greedy(
    evaluator: Evaluator, state: Any, seat: SeatNumber, chance: Chance, rng: Random, noise: float
) -> Choice:
    """The move that looks best after Gaussian noise of `noise` points is added to each one's worth.

    Of the moves that lead on to the same kind of step, only the most promising is followed.
    """
    game, heuristics = evaluator.game, evaluator.heuristics
    before = evaluator.worth(state, seat)

    def tried(move: Move) -> Choice:
        after = game.copy(state)
        game.play(after, seat, move, chance)
        return Choice(move, after, evaluator.worth(after, seat))

    def followed(option: Choice) -> Choice:
        return greedy(evaluator, option.state, seat, chance, rng, noise / 2)._replace(move=option.move)

    def noisy_worth(option: Choice) -> float:
        return option.worth + rng.gauss(0, noise)

    options, verbs = [], set()
    for option in sorted(map(tried, heuristics.worth_planning(state, seat)), key=noisy_worth, reverse=True):
        if seat not in game.to_move(option.state) or heuristics.decision_complete(option.state, seat):
            options.append(option)
        elif option.worth == before:  # It cannot be ranked until the decision's next move is made.
            options.append(followed(option))
        elif (verb := game.legal_moves(option.state, seat)[0].split()[0]) not in verbs:
            verbs.add(verb)
            options.append(followed(option))
    return max(options, key=noisy_worth)
