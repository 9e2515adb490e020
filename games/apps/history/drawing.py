"""One position of a replay, as regions."""

from itertools import islice
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext, pgettext

from games.apps.history.charts import Line, line_chart
from games.apps.history.timelines import Timeline, query
from games.apps.tables import wording
from games.apps.tables.drawing import (
    LOG_LINES,
    LogLine,
    PlayerLine,
    log_lines_region,
    players_region,
)
from games.core.board import Scene
from games.core.regions import Region


def scene_at(timeline: Timeline, at: int, seat: int | None) -> Scene[Any]:
    peek_url = f"{timeline.url}{query(at, seat)}&peek="
    return Scene(
        timeline.view(at, seat),
        seat,
        timeline.names,
        news=timeline.events(at, seat),
        peek_url=peek_url,
        focus=timeline.focus(at),
    )


def position_region(timeline: Timeline, at: int, seat: int | None, back_url: str = "") -> Region:
    turns, scene = timeline.turns, scene_at(timeline, at, seat)
    scores = zip(*(step.scores for step in timeline.steps), strict=True)
    offsets = dict(enumerate(timeline.score_offsets()))  # A built-in rival has none.
    lines = [
        Line(timeline.names[number], [value + offsets.get(number, 0) for value in values], number)
        for number, values in enumerate(scores)
    ]
    log = (
        LogLine(line, event.seat, earlier == at)
        for earlier in range(at, 0, -1)
        for event in reversed(timeline.events(earlier, seat))
        if (line := wording.describe(timeline.board, timeline.names, event))
    )
    return Region(
        "table",
        "history/position.jinja",
        at=at,
        last=timeline.last,
        seat=seat,
        seats=timeline.seats,
        names=timeline.names,
        players=players_region(timeline.board, _players(timeline, at, seat, scene.view)),
        board=timeline.board.region(scene),
        status=_status(timeline, at, seat),
        log=log_lines_region(list(islice(log, LOG_LINES))),
        chart=line_chart(
            gettext(timeline.board.score_name) if timeline.board.score_name else gettext("Scores"),
            lines,
            ends=(
                pgettext("of a chart", "Start"),
                pgettext("of a chart", "End") if timeline.result else gettext("Now"),
            ),
            marker=at,
        ),
        turns=turns,
        turn_back=max((turn for turn in turns if turn < at), default=0),
        turn_on=min((turn for turn in turns if turn > at), default=at),
        continue_link=timeline.continue_link(at, seat),
        back_url=back_url,
    )


def _players(timeline: Timeline, at: int, seat: int | None, view: Any) -> list[PlayerLine]:
    step = timeline.steps[at]
    places = timeline.result.places if timeline.result and at == timeline.last else []
    scores = timeline.board.shown_scores(view, step.scores)
    lines = []
    for number, name in enumerate(timeline.names):
        to_move = number in step.to_move
        state = ordinal(places[number]) if places else gettext("to move") if to_move else ""
        lines.append(
            PlayerLine(
                number,
                name,
                scores[number],
                to_move,
                state=str(state),
                is_me=number == seat and timeline.result is None,
            )
        )
    return lines


def _status(timeline: Timeline, at: int, seat: int | None) -> str:
    """What has just happened."""
    if at == timeline.last and (headline := timeline.headline()):
        return headline
    if lines := wording.lines(timeline.board, timeline.names, timeline.events(at, seat)):
        return " ".join(lines)
    return timeline.describe_silent_step(at, seat)
