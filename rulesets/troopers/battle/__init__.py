"""Whole battles of Troopers: the rules in play, and the bots that play by them."""
