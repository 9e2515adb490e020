"""How a game ended for one seat, and the words for that."""

from enum import StrEnum

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext_lazy as _

from games.apps.tables.models import Ruling, Seat


class Finish(StrEnum):
    """Notices store these values."""

    WON = "won"
    SHARED = "shared"
    PLACED = "placed"
    TIMED_OUT = "timed-out"
    FORFEITED = "forfeited"
    ABANDONED = "abandoned"
    VOID = "void"
    RESTARTED = "restarted"
    RULED = "ruled"


LABELS = {
    Finish.WON: _("You won"),
    Finish.SHARED: _("You share the win"),
    Finish.PLACED: _("You came %(place)s"),
    Finish.TIMED_OUT: _("Lost on time"),
    Finish.FORFEITED: _("You forfeited"),
    Finish.ABANDONED: _("It was abandoned"),
    Finish.VOID: _("Ruled void"),
    Finish.RESTARTED: _("Restarted"),
    Finish.RULED: _("%(place)s by ruling"),
}
SENTENCES = {
    Finish.WON: _("%(game)s is over: you won."),
    Finish.SHARED: _("%(game)s is over: you share the win."),
    Finish.PLACED: _("%(game)s is over: you came %(place)s."),
    Finish.TIMED_OUT: _("%(game)s is over: your time ran out, and you forfeited."),
    Finish.FORFEITED: _("%(game)s is over: you forfeited."),
    Finish.ABANDONED: _("%(game)s is over: it was abandoned."),
    Finish.VOID: _("%(game)s is over: the organiser ruled it void."),
    Finish.RESTARTED: _("%(game)s is over: it was restarted at a new table."),
    Finish.RULED: _("%(game)s is over: the organiser's ruling places you %(place)s."),
}
BY_RULING = {Ruling.VOID: Finish.VOID, Ruling.RESTARTED: Finish.RESTARTED, Ruling.PLACED: Finish.RULED}


def finish_of(seat: Seat) -> tuple[Finish, int]:
    """For a seat that is no longer active. With it comes the seat's place, or 0 if it has none."""
    table = seat.table
    place = table.places[seat.number] if table.places else 0
    if table.ruling:
        return BY_RULING[Ruling(table.ruling)], place
    if table.result is not None and not place:
        return Finish.ABANDONED, place
    if seat.forfeited:
        return Finish.TIMED_OUT if seat.is_out_of_time else Finish.FORFEITED, place
    if place > 1:
        return Finish.PLACED, place
    return Finish.WON if table.places.count(1) == 1 else Finish.SHARED, place


def label(finish: Finish, place: int) -> str:
    return LABELS[finish] % {"place": ordinal(place)}


def sentence(finish: Finish, place: int, game: str) -> str:
    return SENTENCES[finish] % {"place": ordinal(place), "game": game}
