"""The part of the table page that every update replaces."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.template import engines
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.safestring import SafeString

from accounts.models import User
from games.apps.tables import hooks, play, stalling, wording
from games.apps.tables.clocks import Pace, in_words
from games.apps.tables.models import Seat, Table
from games.apps.tables.seat_view import SeatView, revision_for, seat_in_play, view_for
from games.core.board import AnyBoard, Scene
from games.core.engine import Event, Move
from games.infra.hooks import render_hook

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


@cache
def _template(name: str) -> Any:
    return engines["jinja2"].get_template(name)


def _render(name: str, context: dict[str, Any]) -> SafeString:
    return SafeString(_template(name).render(context))


def draw_board(board: AnyBoard, scene: Scene[Any]) -> SafeString:
    context = {"scene": scene, **board.draw(scene)}
    return _render(f"{board.folder}/board.jinja", context)


def draw_peek(board: AnyBoard, scene: Scene[Any], key: str) -> SafeString | None:
    if (context := board.peek(scene, key)) is None:
        return None
    return _render(f"{board.folder}/peek.jinja", {"scene": scene, **context})


@lru_cache(maxsize=1024)
def _peek_address(code: str) -> str:
    return reverse("tables:peek", args=[code])


def scene_of(seat_view: SeatView) -> Scene[Any]:
    table = seat_view.table
    peek_url = f"{_peek_address(table.code)}?seat={seat_view.number}&key="
    return Scene(seat_view.view, seat_view.number, table.names, seat_view.moves, seat_view.news, peek_url)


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

    seat_view, board = view_for(table, seat), table.board
    scene = scene_of(seat_view)
    log = _log(seat_view, tuple(scene.names))
    buttons = [_button(board, seat_view.view, move) for move in seat_view.moves]
    context = {
        "table": table,
        "board": board,
        "seat_view": seat_view,
        "scene": scene,
        "revision": revision,
        "pass_to": pass_to,
        "drawn": "" if pass_to else draw_board(board, scene),
        "players": _players(seat_view, scene.names),
        "status": _status(seat_view, scene.names),
        "buttons": buttons,
        "choices": _choices(board, seat_view.view, buttons),
        "above_board": render_hook(hooks.above_board, seat_view),
        "bar_actions": render_hook(hooks.bar_actions, seat_view),
        "result_actions": render_hook(hooks.result_actions, seat_view) if table.result else "",
        "log": log,
        "news": [line for line, _, is_news in reversed(log) if is_news],
        "proposal": next((other for other in table.seated if other.proposes), None),
        "proposals": play.proposals(table),
        "absent": stalling.claimable(table, user) if isinstance(user, User) else [],
        "cause": wording.cause_of(table) if table.result else "",
        "as_played": wording.headline(scene.names, table.result["places"]) if table.ruling else "",
    }
    return revision, _render("tables/table.jinja", context)


def _button(board: AnyBoard, view: Any, move: Move) -> MoveButton:
    label, paths, preview = board.offer(view, move)
    return MoveButton(move, label, "|".join(map(" ".join, paths)), preview, board.game.is_final(view, move))


def _choices(board: AnyBoard, view: Any, buttons: Sequence[MoveButton]) -> dict[str, str]:
    """Those of the board's choices that some move goes through."""
    keys = set(" ".join([button.paths for button in buttons]).replace("|", " ").split())
    return {key: label for key, label in board.choices(view).items() if key in keys} if keys else {}


def _players(seat_view: SeatView, names: Sequence[str]) -> list[PlayerLine]:
    seated, lines = seat_view.table.seated, []
    for number, (name, score) in enumerate(zip(names, seat_view.standing.scores, strict=True)):
        if number < len(seated):
            state = _state(seated[number], is_viewer=number == seat_view.number)
            lines.append(
                PlayerLine(number, name, score, number in seat_view.to_move, seated[number].forfeited, *state)
            )
        else:  # A built-in rival.
            lines.append(PlayerLine(number, name, score, to_move=False))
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
    if table.pace != Pace.NONE and seat.active and not seat.acting_bot:
        return in_words(seat.bank) + (", paused" if table.paused else ""), None
    return ", ".join(["you"] * is_viewer + ["to move"] * seat.to_move), None


def _status(seat_view: SeatView, names: Sequence[str]) -> str:
    table = seat_view.table
    if table.result is not None:
        return wording.headline_of(table)
    if seat_view.moves:
        return table.board.prompt(seat_view.view)
    return f"Waiting for {', '.join(names[number] for number in seat_view.to_move)}"


def _log(seat_view: SeatView, names: tuple[str, ...]) -> list[tuple[str, int | None, bool]]:
    """The latest lines, newest first, each with its seat and whether it is news."""
    board = seat_view.table.board
    oldest_news = next(
        (index for index, (_, is_news) in enumerate(seat_view.recent) if is_news), len(seat_view.recent)
    )
    shown = seat_view.recent[max(min(oldest_news, len(seat_view.recent) - LOG_LINES), 0) :]
    return [
        (line, event.seat, is_news)
        for event, is_news in reversed(shown)
        if (line := _worded(board, names, msgspec.msgpack.encode(event)))
    ]


@lru_cache(maxsize=4096)
def _worded(board: AnyBoard, names: tuple[str, ...], event: bytes) -> str:
    """An event stays in the log for many moves. It comes encoded, since its facts cannot be hashed."""
    return wording.describe(board, names, msgspec.msgpack.decode(event, type=Event))
