"""The players of a simulated battle: the sensible bot, and the naive one that it must beat."""
