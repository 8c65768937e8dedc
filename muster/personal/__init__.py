"""A player's own data, across every app: taking a copy of it, and deleting it."""
