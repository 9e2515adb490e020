"""What the sandbox adds to a table's page."""

from django.urls import reverse

from games.apps.tables import hooks, plans
from games.apps.tables.models import Seat
from games.apps.tables.seat_view import SeatView
from games.core.regions import Region


@hooks.bar_actions.connect
def offer_sandbox_and_plan(seat_view: SeatView) -> list[Region]:
    table = seat_view.table
    if seat_view.seat is None or not table.has_sandbox:
        return []
    link = Region("try-it-out", "sandbox/in_bar.jinja:try_it_out", code=table.code, seat=seat_view.number)
    move = plans.next_move(seat_view.seat)
    if move is None or move not in seat_view.moves:
        return [link]
    label, final = (
        table.board.label(seat_view.view, move, table.names),
        table.rules.is_final(seat_view.view, move),
    )
    return [link, Region("planned", "sandbox/in_bar.jinja:planned", move=move, label=label, final=final)]


@hooks.sandbox_url.connect
def sandbox_url(seat: Seat, start: int | None) -> str:
    query = {"seat": seat.number} | ({} if start is None else {"start": start})
    return reverse("sandbox:page", args=[seat.table.code], query=query)
