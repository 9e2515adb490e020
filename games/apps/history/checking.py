"""Playing a record from outside through the rules. Whatever is wrong with it becomes a `RecordError`.

An upload is checked in a child process, so this knows no Django.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Raw

from games.core.engine import Event, archives, records
from games.core.engine.frames import Frame
from games.core.engine.game import AnyGame
from games.core.engine.match import Entry, Match, Result
from games.core.engine.records import Record, RecordError
from games.core.wording import gettext as _
from games.core.wording import ngettext

# No real game comes near these. A made-up starting position past them could tie the server up.
MAX_START_BYTES = 50_000
MAX_START_NUMBER = 20_000
MAX_POSITIONS_BYTES = 200_000_000


@contextmanager
def as_record_error(message: str, **places: object) -> Iterator[None]:
    """A forged position can make the rules, or a board, raise any exception. It fills the place `error`."""
    try:
        yield
    except RecordError:
        raise
    except Exception as error:
        raise RecordError(message % {"error": f"{error!r:.200}", **places}) from error


def check(game: AnyGame, record: Record) -> tuple[Result | None, bytes] | RecordError:
    """The result and the packed frames. A refusal is returned, since a pool drops an exception's message."""
    try:
        match, frames = play_through(game, record)
    except RecordError as error:
        return error
    return match.result(), archives.pack(frames)


def play_through(game: AnyGame, record: Record) -> tuple[Match, list[Frame]]:
    """The game after its last entry, and every position on the way."""
    with as_record_error(_("The starting position is not a real one: %(error)s.")):
        match = _begin(game, record)
        frames = [_frame(match, None, game.opening_events(match.state), ends_turn=False)]
        asked = _asked(match)
    steps, size = records.steps(match, record), 0
    for number in range(1, len(record.entries) + 1):
        with as_record_error(_("Move %(number)d leads to an impossible position: %(error)s."), number=number):
            entry, events = next(steps)
            asked, asked_before = _asked(match), asked
            frames.append(_frame(match, entry, events, ends_turn=not asked <= asked_before))
        if (size := size + len(frames[-1].state)) > MAX_POSITIONS_BYTES:
            raise RecordError(
                _("At move %(number)d, this game's positions pass the limit of 200 MB.") % {"number": number}
            )
    next(steps, None)  # Finishing the generator checks the result against the record's.
    return match, frames


def _begin(game: AnyGame, record: Record) -> Match:
    if record.start is not None:
        if len(msgspec.json.encode(record.start.state)) > MAX_START_BYTES:
            raise RecordError(_("The starting position is larger than the limit of 50 kB."))
        if any(abs(number) > MAX_START_NUMBER for number in _numbers(record.start.state)):
            raise RecordError(_("The starting position has a number past the limit of 20,000."))
    match = records.begin(game, record)
    if len(game.standing(match.state).scores) != match.seats + len(game.rivals(match.seats)):
        raise RecordError(
            ngettext(
                "The starting position is not one for %(count)d player.",
                "The starting position is not one for %(count)d players.",
                match.seats,
            )
            % {"count": match.seats}
        )
    return match


def _numbers(data: Any) -> Iterator[float]:
    if isinstance(data, int | float):
        yield data
    elif isinstance(data, list | dict):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _numbers(item)


def _asked(match: Match) -> set[tuple[int, int]]:
    return {(seat, match.game.turn(match.state, seat)) for seat in match.to_move}


def _frame(match: Match, entry: Entry | None, events: list[Event], *, ends_turn: bool) -> Frame:
    game = match.game
    state, scores = Raw(game.encode(match.state)), game.standing(match.state).scores
    return Frame(datetime.now(UTC), game.state_format, state, scores, match.to_move, entry, events, ends_turn)


def stated_result(game: AnyGame, record: Record) -> list[tuple[int, int | None]]:
    """Each score with its place, from a record that these rules cannot replay."""
    if record.result is None:
        return []
    scores, places = record.result.scores, record.result.places
    seats = len(record.kits)
    if len(scores) != seats + len(game.rivals(seats)) or len(places) not in (0, len(scores)):
        raise RecordError(
            ngettext(
                "The record's result is not one for its %(count)d player.",
                "The record's result is not one for its %(count)d players.",
                seats,
            )
            % {"count": seats}
        )
    return [(score, places[seat] if places else None) for seat, score in enumerate(scores)]
