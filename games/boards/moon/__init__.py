"""Welcome to the Moon as the table page draws and words it."""

from games.boards.moon.board import MoonBoard

BOARD = MoonBoard()
