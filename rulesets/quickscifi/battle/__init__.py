"""Whole battles of Quick Sci Fi. The rules are here, and the players' choices in `bot`."""
