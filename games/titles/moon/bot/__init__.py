"""How bots judge this game's positions."""
