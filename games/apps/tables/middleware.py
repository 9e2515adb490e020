from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import trigger_client_event

from games.apps.tables.exceptions import GameMissing


class MissingGameMiddleware(MiddlewareMixin):
    """Answers any view that needs a game whose package is not installed with a page that says so."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, GameMissing):
            return None
        if "HX-Request" not in request.headers:
            return render(request, "tables/game_missing.html", {"game": exception.title}, status=404)
        if request.method == "GET":  # An open page is out of date, and reloads as the one above.
            return HttpResponse(status=404, headers={"HX-Refresh": "true"})
        response = HttpResponse(status=404)  # A reload would lose what was typed.
        return trigger_client_event(response, "refused", {"why": str(exception)})
