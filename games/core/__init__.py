"""What every game builds on: the engine, the board contract, wording, bots and their test. No Django."""
