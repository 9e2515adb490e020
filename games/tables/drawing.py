"""The part of the table page that every update replaces."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import User
from games.boards.board import AnyBoard, Offer, Scene
from games.tables import play, wording
from games.tables.clocks import Pace, in_words
from games.tables.models import Seat, Table
from games.tables.sight import Sight, look, revision_for, seat_in_play

LOG_LINES = 15  # At least this many; more if more happened since the viewer's last turn.


@dataclass(frozen=True)
class PlayerLine:
    number: int
    name: str
    score: int
    seat: Seat | None = None  # None for a built-in rival.
    time_left: str = ""
    seconds_left: int | None = None  # Set while the clock runs.
    away_until: datetime | None = None


@dataclass(frozen=True)
class MoveButton:
    move: str
    offer: Offer
    final: bool

    @property
    def paths(self) -> str:
        return "|".join(" ".join(path) for path in self.offer.paths)


def draw_board(board: AnyBoard, scene: Scene[Any]) -> SafeString:
    context = {"scene": scene, **board.draw(scene)}
    return SafeString(render_to_string(f"boards/{board.folder}/board.jinja", context, using="jinja2"))


def draw_peek(board: AnyBoard, scene: Scene[Any], key: str) -> SafeString | None:
    if (context := board.peek(scene, key)) is None:
        return None
    return SafeString(
        render_to_string(f"boards/{board.folder}/peek.jinja", {"scene": scene, **context}, using="jinja2")
    )


def scene_of(sight: Sight) -> Scene[Any]:
    table = sight.table
    peek_url = f"{reverse('tables:peek', args=[table.code])}?seat={sight.number}&key="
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
        "buttons": [
            MoveButton(move, board.offer(sight.view, move), board.game.is_final(sight.view, move))
            for move in sight.moves
        ],
        "choices": board.choices(sight.view) if sight.moves else {},
        "log": log,
        "news": [line for line, _, is_news in reversed(log) if is_news],
        "proposal": next((other for other in table.seated if other.proposes), None),
        "proposals": play.proposals(table),
    }
    return revision, SafeString(render_to_string("tables/table.jinja", context, using="jinja2"))


def _players(sight: Sight) -> list[PlayerLine]:
    table, now = sight.table, timezone.now()
    away = table.away_until
    lines = []
    for number, (name, score) in enumerate(zip(table.names, sight.standing.scores, strict=True)):
        seat = table.seated[number] if number < table.size else None
        if seat is None or table.pace == Pace.NONE or seat.autopilot or not seat.active:
            lines.append(PlayerLine(number, name, score, seat))
            continue
        left = seat.deadline - now if seat.deadline else seat.bank
        seconds = int(left.total_seconds()) if seat.deadline else None
        lines.append(
            PlayerLine(number, name, score, seat, in_words(left), seconds, away.get(seat.user_id or 0))
        )
    return lines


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
