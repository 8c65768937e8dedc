"""Armies, their units and their loadouts."""
