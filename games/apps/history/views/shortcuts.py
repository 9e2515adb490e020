"""What the views of a past game share."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.apps.history.models import UPLOAD_LIFETIME, Upload
from games.apps.history.timelines import Timeline
from games.apps.tables.catalogue import require_installed
from games.apps.tables.models import Table
from games.apps.tables.views.shortcuts import find_table
from games.core.engine import records


def finished_table(request: HttpRequest, code: str) -> Table:
    table = find_table(request, code)
    if table.result is None:
        raise PermissionDenied(_("This game is not over yet."))
    return table


def unsealed_table(request: HttpRequest, code: str) -> Table:
    table = finished_table(request, code)
    if table.is_sealed:
        raise PermissionDenied(_("This game is sealed while others can still play the same cards."))
    return table


def find_upload(code: str) -> tuple[Upload, records.Record]:
    upload = get_object_or_404(Upload, code=code, created_at__gte=timezone.now() - UPLOAD_LIFETIME)
    record = msgspec.json.decode(upload.record, type=records.Record)
    require_installed(record.game)
    return upload, record


def requested_position(
    request: HttpRequest, replay: Timeline, my_seat: int | None = None, start: int = 0
) -> tuple[int, int | None]:
    """The position and the view that the address names, or the nearest that there are."""
    try:
        at = min(max(int(request.GET.get("at", "")), 0), replay.last)
    except ValueError:
        at = start
    views = {"all" if seat is None else str(seat): seat for seat in replay.seats}
    return at, views.get(request.GET.get("seat", ""), my_seat if my_seat in replay.seats else replay.seats[0])
