"""One position of a replay, as regions."""

from itertools import islice
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext

from games.apps.history.charts import Line, line_chart
from games.apps.history.replays import Replay
from games.apps.tables import wording
from games.apps.tables.drawing import (
    LOG_LINES,
    LogLine,
    PlayerLine,
    board_region,
    log_lines_region,
    players_region,
)
from games.core.board import Scene
from games.core.engine import Event
from games.core.engine.outcome import visible
from games.core.regions import Region


def query(at: int, seat: int | None) -> str:
    return f"?at={at}&seat={'all' if seat is None else seat}"


def scene_at(replay: Replay, at: int, seat: int | None) -> Scene[Any]:
    peek_url = f"{replay.url}{query(at, seat)}&peek="
    return Scene(replay.view(at, seat), seat, replay.names, news=_events(replay, at, seat), peek_url=peek_url)


def position_region(replay: Replay, at: int, seat: int | None) -> Region:
    turns = replay.turns
    scores = zip(*(frame.scores for frame in replay.frames), strict=True)
    lines = [Line(replay.names[number], values, number) for number, values in enumerate(scores)]
    log = (
        LogLine(line, event.seat, earlier == at)
        for earlier in range(at, 0, -1)
        for event in reversed(_events(replay, earlier, seat))
        if (line := wording.describe(replay.board, replay.names, event))
    )
    return Region(
        "table",
        "history/position.jinja",
        at=at,
        last=replay.last,
        seat=seat,
        seats=replay.seats,
        names=replay.names,
        players=players_region(_players(replay, at)),
        board=board_region(replay.board, scene_at(replay, at, seat)),
        status=_status(replay, at, seat),
        log=log_lines_region(list(islice(log, LOG_LINES))),
        chart=line_chart("Scores", lines, ends=("Start", "End"), marker=at),
        turns=turns,
        turn_back=max((turn for turn in turns if turn < at), default=0),
        turn_on=min((turn for turn in turns if turn > at), default=at),
        fork_url=replay.fork_url,
        can_fork=bool(replay.fork_url and replay.board.game.to_move(replay.state(at))),
    )


def _players(replay: Replay, at: int) -> list[PlayerLine]:
    frame = replay.frames[at]
    places = replay.result.places if replay.result and at == replay.last else []
    lines = []
    for number, name in enumerate(replay.names):
        to_move = number in frame.to_move
        state = ordinal(places[number]) if places else gettext("to move") if to_move else ""
        lines.append(PlayerLine(number, name, frame.scores[number], to_move, state=str(state)))
    return lines


def _events(replay: Replay, at: int, seat: int | None) -> list[Event]:
    events = replay.frames[at].events
    return events if seat is None else visible(events, seat)


def _status(replay: Replay, at: int, seat: int | None) -> str:
    """What has just happened."""
    if at == replay.last and replay.result:
        entries = [frame.entry for frame in replay.frames if frame.entry and frame.entry.kind == "forfeit"]
        by_tie_break = wording.tie_break_decided(replay.result, [entry.seat for entry in entries])
        return f"{wording.headline(replay.names, replay.result.places, by_tie_break=by_tie_break)}."
    if lines := wording.lines(replay.board, replay.names, _events(replay, at, seat)):
        return " ".join(lines)
    entry = replay.frames[at].entry
    if entry is None or entry.seat is None:
        return "The game begins."
    name, board = replay.names[entry.seat], replay.board
    # A board can put into words only those moves that today's rules still have.
    if seat in (None, entry.seat) and entry.move in board.game.legal_moves(replay.state(at - 1), entry.seat):
        return f"{name}: {board.label(replay.view(at - 1, entry.seat), entry.move, replay.names)}"
    return f"{name} moves."
