"""The games, in plain Python."""
