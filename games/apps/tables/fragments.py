"""Drawing what a higher app adds to a table's page through `hooks`."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.apps.tables.seat_view import SeatView


def render_fragment(name: str, seat_view: SeatView, **context: object) -> SafeString:
    context |= {"table": seat_view.table, "seat": seat_view.seat}
    return SafeString(render_to_string(name, context, using="jinja2"))
