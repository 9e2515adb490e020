"""Stepping through a game, and playing on from a past one."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_user
from accounts.http import SignedInRequest
from games.apps.history import checking, forks, replays
from games.apps.history.drawing import position_region, scene_at
from games.apps.history.forms import ForkForm
from games.apps.history.looking_back import LookBack
from games.apps.history.replays import Replay
from games.apps.history.timelines import Timeline, query
from games.apps.history.views.shortcuts import find_upload, finished_table, requested_position, unsealed_table
from games.apps.tables import seen, updates
from games.apps.tables.drawing import draw_peek
from games.apps.tables.exceptions import Refused
from games.apps.tables.views.shortcuts import named_seat, started_table
from games.core.engine.records import RecordError
from games.titles.registry import BOARDS


@require_safe
def replay_page(request: SignedInRequest, code: str) -> HttpResponse:
    table = finished_table(request, code)
    mine = table.seats_of(request.user)
    return _show(request, replays.from_table(table), mine[0].number if len(mine) == 1 else None, table=table)


@require_safe
def look_back(request: SignedInRequest, code: str) -> HttpResponse:
    """`event` names a line of the table's log to start from, and `watch` asks for the latest news."""
    table = started_table(request, code)
    timeline = LookBack.for_viewer(table, named_seat(request, table))
    viewer, steps, event = timeline.viewer, timeline.steps, request.GET.get("event", "")
    if "watch" in request.GET:
        start = seen.step_before_news(table, viewer, steps)
    elif event.isascii() and event.isdigit():
        start = seen.step_of_event(table, viewer, steps, int(event[:9]))
    else:
        start = timeline.last
    back_url = table.get_absolute_url() + ("" if viewer is None else f"?seat={viewer}")
    return _show(request, timeline, viewer, start, "history/look_back.html", back_url, table=table)


@require_safe
def uploaded(request: SignedInRequest, code: str) -> HttpResponse:
    upload, record = find_upload(code)
    if not upload.frames:
        board = BOARDS[record.game]
        standings = zip(
            replays.names_in(record, board), checking.stated_result(board.game, record), strict=False
        )
        context = {"board": board, "record": record, "standings": list(standings)}
        return render(request, "history/other_rules.html", context)
    try:
        with checking.as_record_error(_("This record has a position that cannot be drawn: %(error)s.")):
            return _show(request, replays.from_upload(upload, record), None, upload=upload)
    except RecordError as error:
        if isinstance(error.__cause__, Http404):
            raise Http404 from None
        return render(request, "history/undrawable.html", {"why": error}, status=422)


def _show(
    request: SignedInRequest,
    replay: Timeline,
    my_seat: int | None,
    start: int = 0,
    template: str = "history/replay.html",
    back_url: str = "",
    **context: Any,
) -> HttpResponse:
    at, seat = requested_position(request, replay, my_seat, start)
    context |= {"board": replay.board, "back_url": back_url}
    if "peek" in request.GET:
        if (drawn := draw_peek(replay.board, scene_at(replay, at, seat), request.GET["peek"])) is None:
            raise Http404
        template, context["back"] = "history/peek.html", query(at, seat)
    elif request.htmx:
        return updates.respond(request, position_region(replay, at, seat, back_url))
    else:
        drawn = updates.whole(request, position_region(replay, at, seat, back_url))
    return HttpResponse(drawn) if request.htmx else render(request, template, {"drawn": drawn, **context})


@require_http_methods(["GET", "HEAD", "POST"])
def fork(request: HttpRequest, code: str) -> HttpResponse:
    return _fork(request, replays.from_table(unsealed_table(request, code)))


@require_http_methods(["GET", "HEAD", "POST"])
def fork_upload(request: HttpRequest, code: str) -> HttpResponse:
    upload, record = find_upload(code)
    if record.start or not upload.frames:
        raise PermissionDenied(
            _("Only a record that this site has checked from the first move can be played on.")
        )
    return _fork(request, replays.from_upload(upload, record))


def _fork(request: HttpRequest, replay: Replay) -> HttpResponse:
    at, seat = requested_position(request, replay)
    mover = next(iter(replay.steps[at].to_move), 0)
    initial = {"at": at, "seat": mover if seat is None else seat}
    form = ForkForm(replay, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        me, at = ensure_user(request), form.cleaned_data["at"]
        try:
            return redirect(forks.fork(replay, at, me, form.players(me)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"replay": replay, "form": form, "at": at, "back": replay.url + query(at, seat)}
    return render(request, "history/fork.html", context, status=422 if form.errors else 200)
