"""The work of a review, from a game's record. It runs in a child process, so it knows no Django."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from msgspec import Struct

from games.core.bots.chances import winning_chances
from games.core.bots.review import Decision, review_turn
from games.core.engine import Move, SeatNumber, records
from games.core.engine.records import Record
from games.core.title import Title


class Judgement(Struct, omit_defaults=True):
    cost: float = 0.0  # In winning chances, from 0 to 1.
    entry: int = 0  # The index in the record of the first move that could have been better.
    played_entries: list[int] = []  # The indexes of that move and of the rest of the turn.
    better_moves: list[Move] = []
    # Earlier versions stored both plays in English instead, at first cut after eight moves.
    played: list[str] = []
    better: list[str] = []
    is_whole: bool = False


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
    entries = [choice.entry for choice in turn[verdict.at :]]
    return Judgement(verdict.cost, entries[0], entries, [*verdict.better])
