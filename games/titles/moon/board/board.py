"""Welcome to the Moon under the board contract."""

from games.core.board import Board
from games.titles.moon.board import drawing, lessons, log, offers, taps
from games.titles.moon.rules import GAME
from games.titles.moon.rules.view import View


class MoonBoard(Board[View]):
    game = GAME
    folder = "moon"
    pitch = (
        "Everyone picks from the same three numbers at once, and races to fill a rocket, a colony or a mine."
    )
    credit = "Designed by Alexis Allard and Benoit Turpin, and published by Blue Cocker Games."

    draw = staticmethod(drawing.draw)
    peek = staticmethod(drawing.peek)
    score_sheet = staticmethod(drawing.score_sheet)
    rules = staticmethod(drawing.rules)
    prompt = staticmethod(offers.prompt)
    offer = staticmethod(offers.offer)
    choices = staticmethod(taps.choices)
    explain = staticmethod(taps.explain)
    describe = staticmethod(log.describe)
    ending = staticmethod(log.ending)
    lessons = staticmethod(lessons.lessons)
