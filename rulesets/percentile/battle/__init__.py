"""Whole battles of Percentile Skirmish. The rules are here, and the players in `bot`."""
