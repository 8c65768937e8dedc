"""Whole battles of Hex Missions. The rules are here, and the players' choices in `bot`."""
