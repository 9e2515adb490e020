"""From a seat's view to what its template draws: one module or package a game. No Django."""
