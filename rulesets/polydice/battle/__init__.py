"""Whole battles of Polydice Skirmish. The rules are here, and the players' choices in `bot`."""
