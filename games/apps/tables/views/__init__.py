"""The pages of a table: before its game, during it, and beside it."""
