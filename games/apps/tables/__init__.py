"""Tables: who sits where, the one service that makes a move, clocks and chat."""
