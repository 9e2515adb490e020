"""Reading a request's JSON, and answering every refusal as `{"detail": "why"}`."""

from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from accounts.limits import TooFast
from games.apps.api.schemas import Error
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Table

REFUSALS = (HttpError, ValidationError, RequestDataTooBig, Refused, TooFast, Table.DoesNotExist)
FAULTS_SHOWN = 3

MEANINGS = {
    400: "The body is not JSON in UTF-8.",
    401: "The token is missing, unknown or revoked.",
    403: "That is not yours to do or see.",
    404: "There is no such thing, or it is sealed.",
    409: "The table has moved on, or is not ready for this, or its game is not installed.",
    413: "The body is larger than 1 MB.",
    422: "The move is illegal, or a field is wrong.",
    429: "Too fast. Wait for the seconds in `Retry-After`.",
}
BAD_BODY = (400, 413, 422)


def responses(success: Any, *statuses: int, status: int = 200) -> dict[int, Any]:
    """A route's answers, for the schema."""
    return {status: success} | dict.fromkeys(sorted((401, *statuses)), Error)


class StrictParser(Parser):
    """Unlike the standard library, msgspec refuses lone surrogates and NaN."""

    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body.decode("utf-8-sig"))


def refusal(status: int, detail: str, **headers: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def answer(request: HttpRequest, error: Any) -> JsonResponse:
    match error:
        case Refused():
            return refusal(error.status, str(error))
        case Table.DoesNotExist():
            return refusal(404, _("There is no such table."))
        case TooFast():
            return refusal(429, str(error), **{"Retry-After": str(error.wait)})
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 1e6
            return refusal(413, _("The body is larger than the limit of %(limit)g MB.") % {"limit": limit})
        case ValidationError():
            return refusal(422, " ".join(_fault(fault) for fault in error.errors[:FAULTS_SHOWN]))
        case AuthenticationError():
            detail = _("Send a valid token as “Authorization: Bearer TOKEN”. Make one in your settings.")
            return refusal(401, detail, **{"WWW-Authenticate": "Bearer"})
        case HttpError(__cause__=RecursionError()):
            return refusal(400, _("The body's JSON is nested too deeply."))
        case HttpError(__cause__=Exception() as cause):
            return refusal(400, _("The body is not JSON in UTF-8: %(cause)s.") % {"cause": cause})
    return refusal(error.status_code, str(error))


def _fault(fault: dict[str, Any]) -> str:
    """
    >>> _fault({"loc": ("body", "body", "bots", 0), "msg": "Input should be a valid string"})
    'bots.0: Input should be a valid string.'
    """
    source, *steps = fault["loc"]
    if source == "body":
        del steps[:1]  # The name of the view's own argument.
    place = ".".join(str(step) for step in steps)[:100]
    return f"{place}: {fault['msg']}." if place else _("The body must be a JSON object.")
