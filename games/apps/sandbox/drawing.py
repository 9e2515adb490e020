"""A line that is being tried out, as regions."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.apps.sandbox.lines import Line, Trial
from games.apps.tables import wording
from games.apps.tables.drawing import LOG_LINES, LogLine, PlayerLine, log_region, players_region
from games.apps.tables.models import Table
from games.apps.tables.moves import Moves
from games.core.board import Scene
from games.core.engine import SeatNumber, Standing
from games.core.engine.match import Result
from games.core.engine.outcome import visible
from games.core.engine.sandbox import Draw
from games.core.regions import Region


class Choice(NamedTuple):
    """A roll or a draw of the last move, as a field."""

    label: str
    options: list[tuple[str, str, bool]]  # Each outcome, its name, and whether it is the one that came.


def address(route: str, table: Table, line: Line, shown: SeatNumber | None = None) -> str:
    query = {"line": line.sign(table)} | ({} if shown is None else {"seat": str(shown)})
    return reverse(f"sandbox:{route}", args=[table.code], query=query)


def scene_of(trial: Trial, shown: SeatNumber) -> Scene[Any]:
    table, sandbox = trial.seat.table, trial.sandbox
    moves = sandbox.game.legal_moves(sandbox.state, shown)
    peek_url = f"{address('peek', table, trial.line, shown)}&key="
    return Scene(trial.view(shown), shown, table.names, moves, peek_url=peek_url)


def trial_region(trial: Trial, shown: SeatNumber) -> Region:
    table, line, sandbox = trial.seat.table, trial.line, trial.sandbox
    scene = scene_of(trial, shown)
    moves, to_move = Moves(table.board, scene), sandbox.game.to_move(sandbox.state)
    standing = sandbox.game.standing(sandbox.state)
    choices = _choices(table, sandbox.played[-1].draws if sandbox.played else [])
    back_url = f"{table.get_absolute_url()}?seat={line.owner}"
    scores = table.board.shown_scores(scene.view, standing.scores)
    can_keep = trial.seat.active and bool(trial.own_moves())
    log = (
        LogLine(text, event.seat, is_news=False)
        for played in reversed(sandbox.played)
        for event in reversed(visible(played.events, shown))
        if (text := wording.describe(table.board, scene.names, event))
    )
    return Region(
        "table",
        "sandbox/table.jinja",
        line=line.sign(table),
        seat=shown,
        is_over=not to_move,
        page_url=address("page", table, line, shown),
        why_url=address("why-not", table, line),
        players=players_region(
            table.board,
            (
                PlayerLine(
                    number,
                    name,
                    score,
                    number in to_move,
                    state=_("to move") if number in to_move else "",
                    is_me=number == line.owner,
                )
                for number, (name, score) in enumerate(zip(scene.names, scores, strict=True))
            ),
        ),
        board=table.board.region(scene),
        bar=Region(
            "bar",
            "sandbox/parts.jinja:bar",
            mover=scene.names[shown] if to_move else "",
            is_owner=shown == line.owner,
            status=table.board.prompt(scene.view) if to_move else _headline(scene.names, standing),
            can_undo=bool(line.steps),
            has_choices=bool(choices),
            **moves.bar_inputs(),
        ),
        tools=Region(
            "sandbox-tools",
            "sandbox/parts.jinja:tools",
            code=table.code,
            owner=line.owner,
            choices=choices,
            other_movers=[
                (scene.names[seat], address("page", table, line, seat)) for seat in to_move if seat != shown
            ],
            can_keep=can_keep,
            has_plan=bool(trial.seat.plan),
            is_behind=trial.is_behind,
            back_url=back_url,
        ),
        log=log_region(
            list(islice(log, LOG_LINES)), "", if_empty=_("The moves that you try are listed here.")
        ),
        **moves.regions(),
    )


def _headline(names: Sequence[str], standing: Standing) -> str:
    result = Result(standing.scores, standing.places, "played")
    return wording.headline(names, result.places, by_tie_break=wording.tie_break_decided(result, forfeits=()))


def _choices(table: Table, draws: list[Draw]) -> list[Choice]:
    return [
        Choice(
            (_("Die %(number)d") if draw.kind == "die" else _("Card %(number)d")) % {"number": number},
            _options(table, draw),
        )
        for number, draw in enumerate(draws, 1)
    ]


def _options(table: Table, draw: Draw) -> list[tuple[str, str, bool]]:
    """Of several cards with one name, only one is listed."""
    name_of = str if draw.kind == "die" else table.rules.card_name
    by_name = {name_of(outcome): outcome for outcome in (*draw.possible, draw.outcome)}
    return [(str(outcome), name, outcome == draw.outcome) for name, outcome in by_name.items()]
