"""Every CSV download, in one of two forms: plain for programs, or with `?for=excel` for a double click.

Excel splits a UTF-8 file at the list separator of the computer's region, which is a semicolon in Germany,
and a `sep=` line makes it ignore the byte order mark. It splits UTF-16 at tabs in every region.
"""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial
from io import StringIO
from itertools import chain

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from games.core import bidi
from games.infra.pacing import checkpoint

BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"  # Without it, Excel reads the file in the local code page.


def csv_response(
    request: HttpRequest, filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """A download. Give numbers and times as they are, not as text.

    `rows` is read in English, so make it a generator: then no word in it depends on who asks.
    """
    text = StringIO()
    if request.GET.get("for") == "excel":
        charset, encoding = "utf-16", "utf-16-le"
        writer = csv.writer(text, csv.excel_tab)
        write_cell = partial(_for_excel, decimal=get_format("DECIMAL_SEPARATOR"), converted=_converted_text())
    else:
        charset = encoding = "utf-8"
        # Quoted text stays one cell in a spreadsheet that also splits at semicolons.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        write_cell = partial(_plain)
    with translation.override(settings.LANGUAGE_CODE):
        for row in chain([header], rows):
            checkpoint()
            writer.writerow(write_cell(bidi.plain(cell) if isinstance(cell, str) else cell) for cell in row)
    response = HttpResponse(
        (BYTE_ORDER_MARK + text.getvalue()).encode(encoding), f"text/csv; charset={charset}"
    )
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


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


def _plain(cell: object) -> object:
    return cell.isoformat(" ", "seconds") if isinstance(cell, datetime) else escape_formula(cell)


def _for_excel(cell: object, decimal: str, converted: re.Pattern[str]) -> object:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"  # With an offset, Excel would not read it as a time.
    if isinstance(cell, float):
        # Two places: an Excel that expects the other separator would take 5,833 for thousands.
        return f"{cell:.2f}".rstrip("0").rstrip(".").replace(".", decimal)
    if isinstance(cell, str) and converted.fullmatch(cell):
        return f"'{cell}"
    return escape_formula(cell)


def _converted_text() -> re.Pattern[str]:
    """Text that Excel would turn into a number or a date, in English or the reader's language.

    >>> names = ["007", "1e5", "3-4", "jan85", "1 May", "1A", "May", "janet85"]
    >>> [name for name in names if _converted_text().fullmatch(name)]
    ['007', '1e5', '3-4', 'jan85', '1 May']
    """
    names = [*MONTHS.values(), *MONTHS_3.values()]
    months = {str(name) for name in names}
    with translation.override(settings.LANGUAGE_CODE):
        months |= {str(name) for name in names}
    month, digits = "|".join(map(re.escape, sorted(months))), r"[\d .,:/-]"
    return re.compile(rf"(?=.*\d)(?:{digits}+e[+-]?\d+|{digits}*(?:(?:{month}){digits}*)?)", re.IGNORECASE)
