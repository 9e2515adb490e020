"""Reviews: asking for one, working on it in the background, and reading it."""

import logging
import time
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.limits import throttle
from games.apps.coach import jobs, judging, pools
from games.apps.coach.judging import Judgement
from games.apps.coach.models import Review
from games.apps.tables import frames
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Seat, Table
from games.core.bots.pool import PoolError
from games.core.bots.review import GAME_STEPS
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
        raise Refused("This game was played under older rules, which the coach does not know.")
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


def mistakes(review: Review) -> list[Mistake]:
    """Every turn that lowered the player's winning chances, the costliest first."""
    played = frames.frames_of(review.seat.table, frames.without_position)
    before_entry = [at - 1 for at, frame in enumerate(played) if frame.entry]
    turns = enumerate(msgspec.convert(review.judgements, list[Judgement]), 1)
    return [
        Mistake(
            number,
            round(100 * turn.cost),
            before_entry[turn.entry],
            turn.played,
            turn.better,
            may_be_cut=not turn.is_whole and 8 in (len(turn.played), len(turn.better)),
        )
        for number, turn in sorted(turns, key=lambda pair: -pair[1].cost)
        if turn.cost >= MIN_COST
    ]
