"""Alien Frontiers under the board contract."""

from games.core.board import Board
from games.titles.alien_frontiers.board import drawing, lessons, log, offers, taps
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules.view import View


class AlienFrontiersBoard(Board[View]):
    game = GAME
    folder = "alien_frontiers"
    pitch = (
        "Your dice are ships: dock them in orbit for fuel, ore and alien tech, and settle the planet below."
    )
    credit = "Alien Frontiers was designed by Tory Niemann and first published by Clever Mojo Games in 2010."

    draw = staticmethod(drawing.draw)
    score_sheet = staticmethod(drawing.score_sheet)
    rules = staticmethod(drawing.rules)
    prompt = staticmethod(offers.prompt)
    offer = staticmethod(offers.offer)
    choices = staticmethod(taps.choices)
    explain = staticmethod(taps.explain)
    describe = staticmethod(log.describe)
    lessons = staticmethod(lessons.lessons)
