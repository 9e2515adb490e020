"""The part of the table page that every update replaces."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.safestring import SafeString

from accounts.models import User
from games.boards.board import AnyBoard, Scene
from games.engine import Move
from games.tables import play, wording
from games.tables.clocks import Pace, in_words
from games.tables.models import Seat, Table
from games.tables.sight import Sight, look, revision_for, seat_in_play

LOG_LINES = 15  # At least this many; more if more happened since the viewer's last turn.


class PlayerLine(NamedTuple):
    number: int
    name: str
    score: int
    to_move: bool
    forfeited: bool = False
    state: str = ""
    seconds_left: int | None = None  # Set while `state` is a running clock.


class MoveButton(NamedTuple):
    move: Move
    label: str
    paths: str
    preview: str
    final: bool


def draw_board(board: AnyBoard, scene: Scene[Any]) -> SafeString:
    context = {"scene": scene, **board.draw(scene)}
    return SafeString(render_to_string(f"boards/{board.folder}/board.jinja", context, using="jinja2"))


def draw_peek(board: AnyBoard, scene: Scene[Any], key: str) -> SafeString | None:
    if (context := board.peek(scene, key)) is None:
        return None
    return SafeString(
        render_to_string(f"boards/{board.folder}/peek.jinja", {"scene": scene, **context}, using="jinja2")
    )


@lru_cache(maxsize=1024)
def _peek_address(code: str) -> str:
    return reverse("tables:peek", args=[code])


def scene_of(sight: Sight) -> Scene[Any]:
    table = sight.table
    peek_url = f"{_peek_address(table.code)}?seat={sight.number}&key="
    return Scene(sight.view, sight.number, table.names, sight.moves, sight.news, peek_url)


def draw_table(
    table: Table, user: User | AnonymousUser, holding: int | None = None
) -> tuple[int, SafeString]:
    """The revision and the HTML for this person, who last had the seat `holding` in hand."""
    mine = table.seats_of(user)
    revision = revision_for(table.revisions, [seat.number for seat in mine])
    seat = seat_in_play(mine, holding)
    # In a hot seat with secrets, a view is shown only once its player has asked for it.
    pass_to = None
    if seat and len(mine) > 1 and table.rules.secrets and seat.number != holding and table.result is None:
        pass_to, seat = seat, None

    sight, board = look(table, seat), table.board
    scene, log = scene_of(sight), _log(sight)
    context = {
        "table": table,
        "board": board,
        "sight": sight,
        "scene": scene,
        "revision": revision,
        "pass_to": pass_to,
        "drawn": "" if pass_to else draw_board(board, scene),
        "players": _players(sight),
        "status": _status(sight),
        "buttons": [_button(board, sight.view, move) for move in sight.moves],
        "choices": board.choices(sight.view) if sight.moves else {},
        "log": log,
        "news": [line for line, _, is_news in reversed(log) if is_news],
        "proposal": next((other for other in table.seated if other.proposes), None),
        "proposals": play.proposals(table),
    }
    return revision, SafeString(render_to_string("tables/table.jinja", context, using="jinja2"))


def _button(board: AnyBoard, view: Any, move: Move) -> MoveButton:
    label, paths, preview = board.offer(view, move)
    return MoveButton(move, label, "|".join(map(" ".join, paths)), preview, board.game.is_final(view, move))


def _players(sight: Sight) -> list[PlayerLine]:
    lines = [
        PlayerLine(number, name, score, number in sight.to_move)
        for number, (name, score) in enumerate(zip(sight.table.names, sight.standing.scores, strict=True))
    ]
    for seat in sight.table.seated:  # Built-in rivals come after these, and have no state.
        state, seconds_left = _state(seat, is_viewer=seat.number == sight.number)
        lines[seat.number] = lines[seat.number]._replace(
            forfeited=seat.forfeited, state=state, seconds_left=seconds_left
        )
    return lines


def _state(seat: Seat, *, is_viewer: bool) -> tuple[str, int | None]:
    """A few words under a player's name and, if they are a running clock, its seconds."""
    table = seat.table
    if seat.forfeited:
        return "forfeited", None
    if back := table.away_until.get(seat.user_id or 0):
        return f"away until {date_format(timezone.localtime(back), 'j M')}", None
    if seat.deadline is not None:
        left = seat.deadline - timezone.now()
        return in_words(left), int(left.total_seconds())
    if table.pace != Pace.NONE and seat.active and not seat.autopilot:
        return in_words(seat.bank) + (", paused" if table.paused else ""), None
    return ", ".join(["you"] * is_viewer + ["to move"] * seat.to_move), None


def _status(sight: Sight) -> str:
    table = sight.table
    if table.result is not None:
        return wording.headline(table.names, table.result["places"])
    if sight.moves:
        return table.board.prompt(sight.view)
    return f"Waiting for {', '.join(table.names[number] for number in sight.to_move)}"


def _log(sight: Sight) -> list[tuple[str, int | None, bool]]:
    """The latest lines, newest first, each with its seat and whether it is news."""
    table, names = sight.table, sight.table.names
    oldest_news = next(
        (index for index, (_, is_news) in enumerate(sight.recent) if is_news), len(sight.recent)
    )
    shown = sight.recent[max(min(oldest_news, len(sight.recent) - LOG_LINES), 0) :]
    lines = (
        (wording.describe(table.board, names, event), event.seat, is_news) for event, is_news in shown[::-1]
    )
    return [line for line in lines if line[0]]
