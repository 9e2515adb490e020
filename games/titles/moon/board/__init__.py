"""Welcome to the Moon as the table page draws and words it."""

from games.titles.moon.board.board import MoonBoard

BOARD = MoonBoard()
