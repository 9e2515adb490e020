"""The board, for a page that cannot get it over its socket."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.apps.tables import attendance
from games.apps.tables.drawing import draw_table
from games.apps.tables.models import Table
from games.apps.tables.seat_view import revision_for
from games.apps.tables.views.shortcuts import find_table


class ShownForm(forms.Form):
    """What the page shows, as in a socket's heartbeat."""

    revision = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)


@require_safe
def board(request: HttpRequest, code: str) -> HttpResponse:
    """204 if the page is up to date, the board if it is behind, and 205 if it is ahead and must reload."""
    table, form = find_table(request, code), ShownForm(request.GET)
    form.is_valid()
    shown = form.cleaned_data.get("revision")
    if table.status == Table.Status.OPEN:
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)
    revision = revision_for(table.revisions, [seat.number for seat in table.seats_of(request.user)])
    if shown is None or shown < revision:
        attendance.mark_opened(request.user, table)
        return HttpResponse(draw_table(table, request.user, form.cleaned_data.get("seat"))[1])
    return HttpResponse(status=HTTPStatus.NO_CONTENT if shown == revision else HTTPStatus.RESET_CONTENT)
