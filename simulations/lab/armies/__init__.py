"""Making up legal armies, and changes to armies, for any game."""
