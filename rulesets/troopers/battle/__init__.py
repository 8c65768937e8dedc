"""Whole battles of Troopers. The rules are here, and the players' choices in `bot`."""
