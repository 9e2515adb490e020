"""A game as a file, and the proof of its luck."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods, require_safe

from accounts.limits import throttle
from accounts.models import User
from accounts.visitors import address_of
from games.apps.history import luck, uploads
from games.apps.history.forms import RecordForm
from games.apps.history.views.shortcuts import unsealed_table
from games.apps.tables.exceptions import Refused
from games.apps.tables.frames import record_of
from games.core.engine import records

UPLOADS_PER_HOUR = 30


@require_safe
def download(request: HttpRequest, code: str) -> HttpResponse:
    table = unsealed_table(request, code)
    response = HttpResponse(records.write(record_of(table)), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, f"{table.game}-{code}.json") or ""
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def open_record(request: HttpRequest) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        throttle(f"upload:{address_of(request)}", UPLOADS_PER_HOUR, 3600)
        data = form.cleaned_data["record"].read(records.MAX_BYTES + 1)
        try:
            return redirect(uploads.store(data, request.user if isinstance(request.user, User) else None))
        except (records.RecordError, Refused) as error:
            form.add_error("record", str(error))
    return render(request, "history/open.html", {"form": form}, status=422 if form.errors else 200)


@require_safe
def fairness(request: HttpRequest, code: str) -> HttpResponse:
    table, found, why_not = unsealed_table(request, code), None, ""
    try:
        found = cache.get_or_set(
            f"luck:{code}:{get_language()}", lambda: luck.analyse(table.rules, record_of(table)), 600
        )
    except records.RecordError as error:
        why_not = str(error)
    recipe, output = luck.verification_script(table.seed, found)
    context = {"table": table, "luck": found, "why_not": why_not, "recipe": recipe, "output": output}
    return render(request, "history/fairness.html", context)
