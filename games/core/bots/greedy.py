"""Deciding quickly and a little carelessly, where a judge's forecasts make that good enough."""

from random import Random
from typing import Any, NamedTuple

from games.core.bots.judgement import Judge
from games.core.engine import Chance, Move, SeatNumber


class Hunch(NamedTuple):
    move: Move
    state: Any  # Once the decision that the move opens has been taken to its end.
    worth: float


def hunch(judge: Judge, state: Any, seat: SeatNumber, chance: Chance, rng: Random, whim: float) -> Hunch:
    """The move that looks best when each is misjudged by about `whim` points.

    Of the moves that lead on to the same kind of step, only the most promising is followed.
    """
    game, before = judge.game, judge.worth(state, seat)

    def tried(move: Move) -> Hunch:
        after = game.copy(state)
        game.play(after, seat, move, chance)
        return Hunch(move, after, judge.worth(after, seat))

    def followed(option: Hunch) -> Hunch:
        return hunch(judge, option.state, seat, chance, rng, whim / 2)._replace(move=option.move)

    def by_whim(option: Hunch) -> float:
        return option.worth + rng.gauss(0, whim)

    options, verbs = [], set()
    for option in sorted(map(tried, game.worth_planning(state, seat)), key=by_whim, reverse=True):
        if seat not in game.to_move(option.state) or game.settled(option.state, seat):
            options.append(option)
        elif option.worth == before:  # It shows nothing until its next step is taken.
            options.append(followed(option))
        elif (verb := game.legal_moves(option.state, seat)[0].split()[0]) not in verbs:
            verbs.add(verb)
            options.append(followed(option))
    return max(options, key=by_whim)
