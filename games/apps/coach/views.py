from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from accounts.http import SignedInRequest
from accounts.limits import TooFast
from games.apps.coach import hints, reviews
from games.apps.coach.models import Review
from games.apps.history import replays
from games.apps.history.charts import Line, line_chart
from games.apps.history.views.shortcuts import unsealed_table
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Table
from games.apps.tables.seat_view import view_for
from games.apps.tables.views.shortcuts import back_to, named_seat, shows_refusals, started_table


@require_POST
def hint(request: SignedInRequest, code: str) -> HttpResponse:
    table = started_table(request, code)
    seat_view = view_for(table, named_seat(request, table))
    try:
        move = hints.hint(seat_view)
    except (Refused, TooFast) as refusal:
        if not request.htmx:
            raise PermissionDenied(str(refusal)) from None
        response = HttpResponse(status=refusal.status if isinstance(refusal, Refused) else 429)
        return trigger_client_event(response, "refused", {"why": str(refusal)})
    if seat_view.seat and hints.mark_as_hinted(seat_view.seat):
        text = gettext("Hint: %(move)s. This game no longer counts for your best results.")
    else:
        text = gettext("Hint: %(move)s")
    text %= {"move": table.board.label(seat_view.view, move, table.names)}
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "board:hint", {"move": move, "text": text})
    messages.info(request, text)
    return back_to(table, seat_view.number)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@shows_refusals
def review(request: SignedInRequest, code: str) -> HttpResponse:
    table = unsealed_table(request, code)
    seat = named_seat(request, table) or next(iter(table.seats_of(request.user)), None)
    if seat is None:
        raise PermissionDenied(gettext("The coach reviews only your own games."))
    if request.method == "POST":
        reviews.request_review(seat)
        return redirect(request.get_full_path())

    review = Review.objects.filter(seat=seat).first()
    if review and reviews.is_in_another_language(review):
        reviews.start_again(review)
    context: dict[str, object] = {"table": table, "seat": seat, "review": review}
    if review and review.is_done:
        costly, replay = reviews.costly_turns(review), replays.from_table(table)
        shown = [reviews.mistake(replay, seat.number, *turn) for turn in costly[: reviews.MISTAKES_SHOWN]]
        context |= {
            "chart": _chart(table, review),
            "mistakes": [(one, table.board.round_name(replay.view(one.at, seat.number))) for one in shown],
            "mistake_count": len(costly),
        }
    return render(request, "coach/review.html", context)


def _percent(number: int) -> str:
    return gettext("%(percent)s%%") % {"percent": number}


def _chart(table: Table, review: Review) -> SafeString | None:
    by_seat = zip(*review.chances, strict=True)
    lines = [
        Line(table.names[seat], [100 * one for one in chances], seat) for seat, chances in enumerate(by_seat)
    ]
    if not lines:
        return None
    if len(lines) == 1 and len(table.names) == 2:  # A built-in rival has the other chances.
        lines.append(Line(table.names[1], [100 - mine for mine in lines[0].values], 1))
    return line_chart(
        gettext("Winning chances"),
        lines,
        ticks=(0, 50, 100),
        label=_percent,
        ends=(pgettext("of a chart", "Start"), pgettext("of a chart", "End")),
    )
