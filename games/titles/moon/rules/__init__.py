"""Welcome to the Moon, by Alexis Allard and Benoit Turpin: the rules. No Django."""

from games.titles.moon.rules.game import Moon

GAME = Moon()
