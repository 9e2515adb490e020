"""The SQLite backend, and the written-out queries of a move."""
