"""The few words that mail and push put around notices."""

from collections.abc import Sequence
from unicodedata import category

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.apps.notices.models import Kind, Notice
from games.infra.messages import when


def deadline(notice: Notice, time_zone: str) -> str:
    if notice.deadline is None:
        return ""
    with timezone.override(time_zone):
        return _("Deadline: %(when)s") % {"when": when(notice.deadline)}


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
        return str(Kind(notices[0].kind).label)
    if kinds == {Kind.TURN} and games > 1:
        return ngettext("Your turn in %(count)d game", "Your turn in %(count)d games", games) % {
            "count": games
        }
    if Kind.TIME_LOW in kinds:
        return ngettext(
            "%(count)d notice, and your time is running low",
            "%(count)d notices, and your time is running low",
            len(notices),
        ) % {"count": len(notices)}
    return ngettext("%(count)d notice", "%(count)d notices", len(notices)) % {"count": len(notices)}
