from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt

from games.apps.api import reference, tables
from games.apps.api.errors import refusal
from games.apps.api.v1 import api
from games.infra.hosting.shares.kinds import HISTORY, MOVES, PAGES, served_as

View = Callable[..., HttpResponse]


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return refusal(404, "There is no such route. None ends in a slash; /api/v1/docs lists them.")


def refusing_in_json(view: View) -> View:
    """Ninja answers a wrong method in plain text, and has no handler for it."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if response.status_code != 405:
            return response
        return refusal(405, f"This route takes only {response['Allow']}.", Allow=response["Allow"])

    return guarded


# Ninja builds the views, and names each route after its function.
KINDS = {
    tables.make_a_move.__name__: MOVES,
    tables.undo_a_move.__name__: MOVES,
    tables.get_a_record.__name__: HISTORY,
}

routes, ninja, namespace = api.urls
for route in routes:
    assert isinstance(route, URLPattern)
    view = no_such_route if route.name == "api-root" else refusing_in_json(route.callback)
    route.callback = served_as(KINDS.get(route.name or "", PAGES), view)

urlpatterns = [
    path("api/v1/", ([path("docs", reference.docs, name="docs"), *routes], ninja, namespace)),
    re_path("^api/v1/", no_such_route),
]
