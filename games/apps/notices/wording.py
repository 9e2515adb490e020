"""The few words that mail and push put around notices."""

from collections.abc import Sequence
from unicodedata import category
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date
from django.utils.text import Truncator

from games.apps.notices.models import Kind, Notice


def deadline(notice: Notice, time_zone: str) -> str:
    if notice.deadline is None:
        return ""
    return f"Deadline: {format_date(notice.deadline.astimezone(ZoneInfo(time_zone)), 'D j M, H:i T')}"


def one_line(text: str, length: int) -> str:
    r"""Text fit for a header or a lock screen.

    >>> one_line("Round two\r\nstarts\x00 today", 18)
    'Round two starts …'
    """
    plain = "".join(" " if category(character) == "Cc" else character for character in text)
    return Truncator(" ".join(plain.split())).chars(length)


def summary(notices: Sequence[Notice]) -> str:
    """A heading for one notice or several."""
    kinds = {notice.kind for notice in notices}
    games = len({notice.url for notice in notices})
    if len(notices) == 1:
        return Kind(notices[0].kind).label
    if kinds == {Kind.TURN} and games > 1:
        return f"Your turn in {games} games"
    if Kind.TIME_LOW in kinds:
        return f"{len(notices)} notices, and your time is running low"
    return f"{len(notices)} notices"
