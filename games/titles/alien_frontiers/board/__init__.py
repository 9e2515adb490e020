"""The drawn board of Alien Frontiers, and its words."""

from games.titles.alien_frontiers.board.board import AlienFrontiersBoard

BOARD = AlienFrontiersBoard()
