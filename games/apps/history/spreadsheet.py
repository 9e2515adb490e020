"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from games.infra.pacing import checkpoint


def escape_formula(cell: object) -> object:
    """The cell, with an apostrophe before any text that a spreadsheet would run.

    >>> escape_formula("=1+1"), escape_formula(" @ada"), escape_formula("ada"), escape_formula(-3)
    ("'=1+1", "' @ada", 'ada', -3)
    """
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{cell}"
    return cell


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """A download. Give numbers as numbers: as text, a negative one would get the apostrophe."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel reads UTF-8 as the local code page.
    # Quoted text stays one cell in a spreadsheet that also splits at semicolons.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    for row in chain([header], rows):
        checkpoint()
        writer.writerow(map(escape_formula, row))
    return response
