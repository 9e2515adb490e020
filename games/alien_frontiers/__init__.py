"""Alien Frontiers, by Tory Niemann: dock dice in orbit, and settle the planet below."""

from games.alien_frontiers.game import AlienFrontiers

GAME = AlienFrontiers()
