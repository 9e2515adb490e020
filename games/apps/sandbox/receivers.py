"""What the sandbox adds to a table's page."""

from django.urls import reverse

from games.apps.tables import hooks, plans
from games.apps.tables.fragments import render_fragment
from games.apps.tables.models import Seat
from games.apps.tables.seat_view import SeatView


@hooks.bar_actions.connect
def offer_sandbox_and_plan(seat_view: SeatView) -> str:
    table = seat_view.table
    if seat_view.seat is None or not table.has_sandbox:
        return ""
    move = plans.next_move(seat_view.seat)
    if move is None or move not in seat_view.moves:
        return render_fragment("sandbox/in_bar.jinja", seat_view, move="")
    label, final = (
        table.board.label(seat_view.view, move, table.names),
        table.rules.is_final(seat_view.view, move),
    )
    return render_fragment("sandbox/in_bar.jinja", seat_view, move=move, label=label, final=final)


@hooks.sandbox_url.connect
def sandbox_url(seat: Seat, start: int) -> str:
    return reverse("sandbox:page", args=[seat.table.code], query={"seat": seat.number, "start": start})
