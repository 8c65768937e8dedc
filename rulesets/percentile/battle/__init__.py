"""Whole battles of Percentile Skirmish. The rules are here, and the players' choices in `bot`."""
