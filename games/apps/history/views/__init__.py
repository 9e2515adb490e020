"""The pages of past games."""
