"""One folder for each game, with all that is its own. No Django."""
