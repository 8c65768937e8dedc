"""Whole battles of Polydice Skirmish: the rules of play, two bots, and the replay."""
