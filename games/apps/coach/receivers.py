"""What the coach adds to a table's page."""

from django.template.loader import render_to_string

from games.apps.tables import hooks
from games.apps.tables.drawing import scene_of
from games.apps.tables.fragments import render_fragment
from games.apps.tables.models import Table
from games.apps.tables.seat_view import SeatView
from games.core.regions import Region


@hooks.table_head.connect
def load_lessons(table: Table) -> str:
    return render_to_string("coach/_head.html") if table.guided else ""


@hooks.above_board.connect
def show_lessons(seat_view: SeatView) -> list[Region]:
    table = seat_view.table
    if not table.guided or seat_view.seat is None or table.result is not None:
        return []
    lessons = table.board.lessons(scene_of(seat_view))
    return [Region("lessons", "coach/above_board.jinja", lessons=lessons)]


@hooks.bar_actions.connect
def offer_hint(seat_view: SeatView) -> list[Region]:
    if len(seat_view.moves) < 2 or not seat_view.table.is_practice:
        return []
    return [Region("hint", "coach/in_bar.jinja", code=seat_view.table.code, seat=seat_view.number)]


@hooks.result_actions.connect
def offer_review(seat_view: SeatView) -> str:
    if seat_view.seat is None or seat_view.table.is_sealed:
        return ""
    return render_fragment("coach/in_result.jinja", seat_view)
