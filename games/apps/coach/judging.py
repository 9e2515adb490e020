"""The work of a review, from a game's record. It runs in a child process, so it knows no Django."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from msgspec import Struct

from games.core.bots.chances import winning_chances
from games.core.bots.review import Decision, review_turn
from games.core.engine import Move, SeatNumber, records
from games.core.engine.chance import SampledChance
from games.core.engine.records import Record
from games.core.title import Title


class Judgement(Struct, omit_defaults=True):
    cost: float = 0.0  # In winning chances, from 0 to 1.
    entry: int = 0  # The index in the record of the first move that could have been better.
    played: list[str] = []
    better: list[str] = []
    is_whole: bool = False  # If not, it was stored when each play was cut after eight moves.


class _Choice(NamedTuple):
    turn: int
    entry: int
    decision: Decision


def _choices(title: Title, record: Record, seat: SeatNumber) -> Iterator[_Choice]:
    game, match = title.rules, records.begin(title.rules, record)
    for index, entry in enumerate(record.entries):
        if entry.seat == seat and entry.kind == "move" and not entry.stand_in:
            decision = Decision(game.view(match.state, seat), entry.move)
            yield _Choice(game.turn(match.state, seat), index, decision)
        match.apply(entry)


def _turns(title: Title, record: Record, seat: SeatNumber) -> list[list[_Choice]]:
    return [list(turn) for _, turn in groupby(_choices(title, record, seat), key=lambda choice: choice.turn)]


def survey(title: Title, record: Record, seat: SeatNumber) -> tuple[int, list[list[float]]]:
    """How many turns the seat played; and everyone's winning chances as each turn began, and at the end."""
    game, match = title.rules, records.begin(title.rules, record)
    chances, charted = [], None
    for entry in record.entries:
        turns = [game.turn(match.state, number) for number in range(match.seats)]
        if turns != charted:
            chances.append(winning_chances(title.heuristics, match.state, match.seats, record.options))
            charted = turns
        match.apply(entry)
    if (result := match.result()) and result.places:
        chances.append([(place == 1) / result.places.count(1) for place in result.places[: match.seats]])
    return len(_turns(title, record, seat)), chances


def judge(title: Title, record: Record, seat: SeatNumber, number: int, steps: int) -> Judgement:
    """What the seat's turn of this number, from 0, gave away."""
    turn = _turns(title, record, seat)[number]
    decisions, rng = [choice.decision for choice in turn], Random(number)
    verdict = review_turn(title.heuristics, seat, decisions, len(record.kits), record.options, rng, steps)
    if not verdict.better:
        return Judgement()
    played = [_label(title, view, move) for view, move in decisions[verdict.at :]]
    better = _in_words(title, decisions[verdict.at], seat, verdict.better, rng)
    return Judgement(verdict.cost, turn[verdict.at].entry, played, better, is_whole=True)


def _label(title: Title, view: object, move: Move) -> str:
    """A review is stored, so it holds no names, which would outlive a deleted account."""
    seats = range(1, title.rules.seat_counts[-1] + 2)  # One more for a built-in rival.
    return title.board.label(view, move, [f"Player {number}" for number in seats])


def _in_words(
    title: Title, start: Decision, seat: SeatNumber, moves: tuple[Move, ...], rng: Random
) -> list[str]:
    game, labels = title.rules, []
    state = game.sample(start.view, rng)
    for move in moves:
        if move not in game.legal_moves(state, seat):
            break
        labels.append(_label(title, game.view(state, seat), move))
        game.play(state, seat, move, SampledChance(rng))
    return labels
