"""The pages of past games, and of a running game's past."""
