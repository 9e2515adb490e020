"""The board, for a page that cannot get it over its socket."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.apps.tables import updates
from games.apps.tables.drawing import revision_of, table_region
from games.apps.tables.models import Table
from games.apps.tables.views.shortcuts import find_table


class ShownForm(forms.Form):
    """What the page shows, as in a socket's heartbeat."""

    revision = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)


@require_safe
def board(request: HttpRequest, code: str) -> HttpResponse:
    """204 if the page is up to date, an update if it is behind, and 205 if it is ahead and must reload."""
    table, form = find_table(request, code), ShownForm(request.GET)
    form.is_valid()
    shown = form.cleaned_data.get("revision")
    if table.status == Table.Status.OPEN:
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)
    revision = revision_of(table, request.user)
    if shown is None or shown < revision:
        return updates.respond(request, table_region(table, request.user, form.cleaned_data.get("seat")))
    return HttpResponse(status=HTTPStatus.NO_CONTENT if shown == revision else HTTPStatus.RESET_CONTENT)
