"""The daily challenge: one solo deal a day, the same for everyone."""
