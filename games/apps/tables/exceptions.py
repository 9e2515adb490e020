"""Refusals of a request. Each message is for the person who asked, and nothing has been changed."""

from django.utils.translation import gettext as _

from games.infra.jobs.registry import WaitForRestart


class Refused(Exception):
    status = 409


class Stale(Refused):
    """The move was made on a board that is no longer the current one."""


class Illegal(Refused):
    status = 422


class NotYours(Refused):
    status = 403


class GameMissing(Refused, WaitForRestart):
    """The game's package is not installed. See `missing_games.py`."""

    def __init__(self, title: str) -> None:
        text = _("%(game)s is not installed on this site just now. Its games are kept until it is back.")
        super().__init__(text % {"game": title})
        self.title = title
