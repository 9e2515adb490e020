"""The sandbox's page, and keeping a line as a plan."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from msgspec.structs import replace

from accounts.http import SignedInRequest
from games.apps.sandbox import drawing
from games.apps.sandbox.forms import ActionForm, LineForm, StartForm
from games.apps.sandbox.lines import Line, Trial, check_access, empty_line
from games.apps.tables import plans, updates
from games.apps.tables.drawing import draw_peek
from games.apps.tables.exceptions import Illegal, Refused
from games.apps.tables.views.shortcuts import back_to, named_seat, shows_refusals, started_table
from games.core.engine import SeatNumber
from games.core.engine.sandbox import Step


@require_safe
@login_required
@shows_refusals
def page(request: SignedInRequest, code: str) -> HttpResponse:
    if "line" not in request.GET:
        table = started_table(request, code)
        seat = named_seat(request, table)
        seat = check_access(table, request.user, seat.number if seat else None)
        form = StartForm(request.GET)
        line = empty_line(seat, form.cleaned_data["start"] if form.is_valid() else None)
        return redirect(drawing.address("page", table, line))
    trial, shown = _trial(request, code, request.GET)
    table = trial.seat.table
    drawn = updates.whole(request, drawing.trial_region(trial, shown))
    context = {"table": table, "board": table.board, "seat": trial.seat, "drawn": drawn}
    return render(request, "sandbox/page.html", context)


@require_POST
@login_required
def act(request: SignedInRequest, code: str) -> HttpResponse:
    """Change the line, and answer with the board as it then stands. Nothing is stored."""
    try:
        trial, shown = _trial(request, code, request.POST)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        leave = redirect("tables:table", code)
        return HttpResponseClientRedirect(leave.url) if request.htmx else leave
    why = ""
    try:
        trial, shown = _changed(trial, shown, request.POST)
    except Illegal as refusal:
        why = str(refusal)
    if not request.htmx:
        if why:
            messages.warning(request, why)
        return redirect(drawing.address("page", trial.seat.table, trial.line, shown))
    response = updates.respond(request, drawing.trial_region(trial, shown))
    return trigger_client_event(response, "board:say", {"text": why, "urgent": True}) if why else response


def _changed(trial: Trial, shown: SeatNumber, posted: QueryDict) -> tuple[Trial, SeatNumber]:
    form = ActionForm(posted)
    if not form.is_valid():
        raise Illegal(_("That is not a move."))
    data, steps = form.cleaned_data, trial.line.steps
    if data["undo"] and steps:
        return trial.with_changes(steps=steps[:-1]), steps[-1].seat
    if data["choose"] and steps:
        chosen = posted.getlist("chosen")[: len(trial.sandbox.played[-1].draws)]
        last = replace(steps[-1], chosen=tuple(outcome[:50] for outcome in chosen))
        trial = trial.with_changes(steps=(*steps[:-1], last))
    elif data["shuffle"]:
        trial = trial.with_changes(shuffle=trial.line.shuffle + 1)
    else:
        trial.play(Step(shown, data["move"]))
        if trial.began_next_turn():  # As when all have played a round at once: the owner goes first again.
            shown = trial.line.owner
    return trial, trial.seat_in_play(shown)


@require_safe
@login_required
def why_not(request: SignedInRequest, code: str) -> HttpResponse:
    """Why these taps make no move."""
    try:
        trial, shown = _trial(request, code, request.GET)
    except Refused as refusal:
        why = str(refusal)
    else:
        scene, taps = drawing.scene_of(trial, shown), request.GET.get("taps", "").split()[:20]
        why = trial.seat.table.board.explain(scene.view, taps) if scene.moves and taps else ""
    return HttpResponse(why, content_type="text/plain; charset=utf-8")


@require_safe
@login_required
def peek(request: SignedInRequest, code: str) -> HttpResponse:
    try:
        trial, shown = _trial(request, code, request.GET)
    except Refused:
        raise Http404 from None
    table = trial.seat.table
    if (drawn := draw_peek(table.board, drawing.scene_of(trial, shown), request.GET.get("key", ""))) is None:
        raise Http404
    if request.htmx:
        return HttpResponse(drawn)
    back = drawing.address("page", table, trial.line, shown)
    return render(request, "sandbox/peek.html", {"board": table.board, "drawn": drawn, "back": back})


@require_POST
@login_required
@shows_refusals
def keep_plan(request: SignedInRequest, code: str) -> HttpResponse:
    trial, _shown = _trial(request, code, request.POST)
    count = plans.keep(code, request.user, trial.seat.number, trial.own_moves())
    kept = ngettext(
        "Your plan of %(count)d move is kept. The board offers it on your turn.",
        "Your plan of %(count)d moves is kept. The board offers each on your turn.",
        count,
    )
    messages.success(request, kept % {"count": count})
    return back_to(trial.seat.table, trial.seat.number)


@require_POST
@login_required
@shows_refusals
def drop_plan(request: SignedInRequest, code: str) -> HttpResponse:
    table = started_table(request, code)
    seat = named_seat(request, table)
    if seat is not None:
        plans.drop(code, seat)
    return back_to(table, seat.number if seat else None)


def _trial(request: HttpRequest, code: str, data: QueryDict) -> tuple[Trial, SeatNumber]:
    """The line that the request names, played out, and the seat whose view to show."""
    table, form = started_table(request, code), LineForm(data)
    form.is_valid()
    line = Line.unsign(table, form.cleaned_data.get("line", ""))
    trial = Trial.run(check_access(table, request.user, line.owner), line)
    return trial, trial.seat_in_play(form.cleaned_data.get("seat"))
