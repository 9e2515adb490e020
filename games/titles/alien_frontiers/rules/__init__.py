"""Alien Frontiers, by Tory Niemann: dock dice in orbit, and settle the planet below."""

from games.titles.alien_frontiers.rules.game import AlienFrontiers

GAME = AlienFrontiers()
