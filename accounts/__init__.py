"""Users, guests, sign-in, preferences and API tokens."""
