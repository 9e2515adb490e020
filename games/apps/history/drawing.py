"""The part of the replay page that each step replaces."""

from itertools import islice
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.apps.history.charts import Line, line_chart
from games.apps.history.replays import Replay
from games.apps.tables import wording
from games.apps.tables.drawing import LOG_LINES, draw_board
from games.core.board import Scene
from games.core.engine import Event
from games.core.engine.outcome import visible


def query(at: int, seat: int | None) -> str:
    return f"?at={at}&seat={'all' if seat is None else seat}"


def scene_at(reel: Replay, at: int, seat: int | None) -> Scene[Any]:
    peek_url = f"{reel.url}{query(at, seat)}&peek="
    return Scene(reel.view(at, seat), seat, reel.names, news=_events(reel, at, seat), peek_url=peek_url)


def draw_position(reel: Replay, at: int, seat: int | None) -> SafeString:
    turns = reel.turns
    scores = zip(*(frame.scores for frame in reel.frames), strict=True)
    lines = [Line(reel.names[number], values, number) for number, values in enumerate(scores)]
    log = (
        (line, event.seat, earlier == at)
        for earlier in range(at, 0, -1)
        for event in reversed(_events(reel, earlier, seat))
        if (line := wording.describe(reel.board, reel.names, event))
    )
    context = {
        "reel": reel,
        "at": at,
        "seat": seat,
        "query": query,
        "frame": reel.frames[at],
        "drawn": draw_board(reel.board, scene_at(reel, at, seat)),
        "status": _status(reel, at, seat),
        "log": list(islice(log, LOG_LINES)),
        "chart": line_chart("Scores", lines, ends=("Start", "End"), marker=at),
        "turns": turns,
        "turn_back": max((turn for turn in turns if turn < at), default=0),
        "turn_on": min((turn for turn in turns if turn > at), default=at),
        "can_fork": reel.fork_url and reel.board.game.to_move(reel.state(at)),
    }
    return SafeString(render_to_string("history/position.jinja", context, using="jinja2"))


def _events(reel: Replay, at: int, seat: int | None) -> list[Event]:
    events = reel.frames[at].events
    return events if seat is None else visible(events, seat)


def _status(reel: Replay, at: int, seat: int | None) -> str:
    """What has just happened."""
    if at == reel.last and reel.result:
        return f"{wording.headline(reel.names, reel.result.places)}."
    if lines := wording.lines(reel.board, reel.names, _events(reel, at, seat)):
        return " ".join(lines)
    entry = reel.frames[at].entry
    if entry is None or entry.seat is None:
        return "The game begins."
    name, board = reel.names[entry.seat], reel.board
    # A board can put into words only those moves that today's rules still have.
    if seat in (None, entry.seat) and entry.move in board.game.legal_moves(reel.state(at - 1), entry.seat):
        return f"{name}: {board.offer(reel.view(at - 1, entry.seat), entry.move).label}"
    return f"{name} moves."
