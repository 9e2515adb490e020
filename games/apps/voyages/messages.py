"""The notices that a voyage sends its players."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from games.apps.tables.messages import GameName
from games.infra.messages import Message


class NextTableOpen(Message, frozen=True, tag="voyage-next-table"):
    game: GameName
    number: int
    games: int

    def __str__(self) -> str:
        text = _("%(game)s: game %(number)d of %(games)d of your voyage starts when everyone is ready.")
        return text % {"game": self.game, "number": self.number, "games": self.games}


class VoyageOver(Message, frozen=True, tag="voyage-over"):
    game: GameName
    place: int
    is_complete: bool

    def __str__(self) -> str:
        if self.is_complete:
            text = _("%(game)s: the voyage is complete. You came %(place)s overall.")
        else:
            text = _("%(game)s: the voyage has ended early. You came %(place)s overall.")
        return text % {"game": self.game, "place": ordinal(self.place)}
