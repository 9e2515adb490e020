"""Reviews: asking for one, working on it in the background, and reading it."""

import logging
import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.limits import throttle
from games.apps.coach import jobs, judging, pools
from games.apps.coach.judging import Judgement
from games.apps.coach.models import Review
from games.apps.history.replays import Replay
from games.apps.tables import frames
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Seat, Table
from games.core.bots.pool import PoolError
from games.core.bots.review import GAME_STEPS
from games.core.engine import Move, SeatNumber
from games.core.engine.chance import SampledChance
from games.titles.registry import TITLES

logger = logging.getLogger(__name__)

WORK_SLICE_SECONDS = 4  # After this long, other people's reviews get their turn.
TURN_TIMEOUT = 120  # Seconds to judge one turn.
MIN_COST = 0.01
MISTAKES_SHOWN = 3


class Mistake(NamedTuple):
    turn: int  # From 1.
    percent: int
    at: int  # The position, as a replay counts them.
    played: list[str]
    better: list[str]
    may_be_cut: bool


def knows_the_rules(table: Table) -> bool:
    return table.rules.knows_rules(table.rules_version)


@transaction.atomic
def request_review(seat: Seat) -> None:
    if not knows_the_rules(seat.table):
        raise Refused(_("This game was played under older rules, which the coach does not know."))
    if Review.objects.get_or_create(seat=seat)[1]:
        throttle(f"review:{seat.user_id}", 20, 3600)
        jobs.REVIEW.schedule(seat.pk)


def work_on(review: Review) -> None:
    """Judge the next few turns. Each is saved, so a restart loses one at most."""
    table, seat = review.seat.table, review.seat.number
    record = frames.blank_record(table)
    record.entries = [
        frame.entry for frame in frames.frames_of(table, frames.without_position) if frame.entry
    ]
    run, until = pools.for_reviews.run, time.monotonic() + WORK_SLICE_SECONDS
    if review.turns is None:
        review.turns, review.chances = run(
            judging.survey, TITLES[table.game], record, seat, timeout=TURN_TIMEOUT
        )
        review.save(force_update=True)
    while not review.is_done and time.monotonic() < until:
        number, steps = len(review.judgements), GAME_STEPS // review.turns
        try:
            judgement = run(
                judging.judge, TITLES[table.game], record, seat, number, steps, timeout=TURN_TIMEOUT
            )
        except PoolError as fault:
            logger.error("The coach passes over a turn of %s. %s", table.game, fault)
            judgement = Judgement()
        review.judgements.append(msgspec.to_builtins(judgement))
        review.save(update_fields=["judgements"])


def is_in_another_language(review: Review) -> bool:
    """Whether an earlier version stored it in English, and judging it again would help this reader."""
    is_worded = review.is_done and any(judgement.get("played") for judgement in review.judgements)
    return is_worded and get_language() != "en" and knows_the_rules(review.seat.table)


@transaction.atomic
def start_again(review: Review) -> None:
    review.turns, review.chances, review.judgements = None, [], []
    review.save(force_update=True)
    jobs.REVIEW.schedule(review.pk)


def costly_turns(review: Review) -> list[tuple[int, Judgement]]:
    """Every turn that lowered the player's winning chances, with its number from 1, the costliest first."""
    turns = enumerate(msgspec.convert(review.judgements, list[Judgement]), 1)
    return sorted((turn for turn in turns if turn[1].cost >= MIN_COST), key=lambda turn: -turn[1].cost)


def mistake(replay: Replay, seat: SeatNumber, number: int, turn: Judgement) -> Mistake:
    """A costly turn, in the reader's words."""
    entries = [(at - 1, frame.entry.move) for at, frame in enumerate(replay.steps) if frame.entry]
    start, percent = entries[turn.entry][0], round(100 * turn.cost)
    if turn.played:
        may_be_cut = not turn.is_whole and 8 in (len(turn.played), len(turn.better))
        return Mistake(number, percent, start, turn.played, turn.better, may_be_cut)
    played = [
        label
        for at, move in (entries[entry] for entry in turn.played_entries)
        for label in _labels(replay, seat, at, [move])
    ]
    return Mistake(number, percent, start, played, _labels(replay, seat, start, turn.better_moves), False)


def _labels(replay: Replay, seat: SeatNumber, at: int, moves: Sequence[Move]) -> list[str]:
    """These moves, made one after another from this position. Any that the rules have lost stay as moves."""
    game, state, labels = replay.board.game, replay.state(at), []
    for move in moves:
        if move not in game.legal_moves(state, seat):
            break
        labels.append(replay.board.label(game.view(state, seat), move, replay.names))
        game.play(state, seat, move, SampledChance(Random(0)))
    return [*labels, *moves[len(labels) :]]
