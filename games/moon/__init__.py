"""Welcome to the Moon, by Alexis Allard and Benoit Turpin: the rules. No Django."""

from games.moon.game import Moon

GAME = Moon()
