"""Planetoria's field, drawn and put into words."""

from games.boards.planetoria.board import PlanetoriaBoard

BOARD = PlanetoriaBoard()
