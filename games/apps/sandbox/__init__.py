"""“Try it out”: a private, made-up continuation of a running game."""
