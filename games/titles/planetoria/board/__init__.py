"""Planetoria's field, drawn and put into words."""

from games.titles.planetoria.board.board import PlanetoriaBoard

BOARD = PlanetoriaBoard()
