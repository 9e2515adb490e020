"""The drawn board of Alien Frontiers, and its words."""

from games.boards.alien_frontiers.board import AlienFrontiersBoard

BOARD = AlienFrontiersBoard()
