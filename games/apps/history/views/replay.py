"""Stepping through a past game, and playing on from it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_user
from accounts.http import SignedInRequest
from games.apps.history import checking, forks, replays
from games.apps.history.drawing import position_region, query, scene_at
from games.apps.history.forms import ForkForm
from games.apps.history.replays import Replay
from games.apps.history.views.shortcuts import find_upload, finished_table, requested_position, unsealed_table
from games.apps.tables import updates
from games.apps.tables.drawing import draw_peek
from games.apps.tables.exceptions import Refused
from games.core.engine.records import RecordError
from games.titles.registry import BOARDS


@require_safe
def replay_page(request: SignedInRequest, code: str) -> HttpResponse:
    table = finished_table(request, code)
    mine = table.seats_of(request.user)
    return _show(request, replays.from_table(table), mine[0].number if len(mine) == 1 else None, table=table)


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
        with checking.as_record_error("This record has a position that cannot be drawn"):
            return _show(request, replays.from_upload(upload, record), None, upload=upload)
    except RecordError as error:
        if isinstance(error.__cause__, Http404):
            raise Http404 from None
        return render(request, "history/undrawable.html", {"why": error}, status=422)


def _show(request: SignedInRequest, replay: Replay, my_seat: int | None, **context: Any) -> HttpResponse:
    at, seat = requested_position(request, replay, my_seat)
    context |= {"board": replay.board, "replay": replay}
    if "peek" in request.GET:
        if (drawn := draw_peek(replay.board, scene_at(replay, at, seat), request.GET["peek"])) is None:
            raise Http404
        template, context["back"] = "history/peek.html", query(at, seat)
    elif request.htmx:
        return updates.respond(request, position_region(replay, at, seat))
    else:
        template, drawn = "history/replay.html", updates.whole(request, position_region(replay, at, seat))
    return HttpResponse(drawn) if request.htmx else render(request, template, {"drawn": drawn, **context})


@require_http_methods(["GET", "HEAD", "POST"])
def fork(request: HttpRequest, code: str) -> HttpResponse:
    return _fork(request, replays.from_table(unsealed_table(request, code)))


@require_http_methods(["GET", "HEAD", "POST"])
def fork_upload(request: HttpRequest, code: str) -> HttpResponse:
    upload, record = find_upload(code)
    if record.start or not upload.frames:
        raise PermissionDenied(
            "Only a record that this site has checked from the first move can be played on."
        )
    return _fork(request, replays.from_upload(upload, record))


def _fork(request: HttpRequest, replay: Replay) -> HttpResponse:
    at, seat = requested_position(request, replay)
    mover = next(iter(replay.frames[at].to_move), 0)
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
