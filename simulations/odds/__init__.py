"""Exact odds: of one attack, of a game's other rolls, and of every unit against every other."""
