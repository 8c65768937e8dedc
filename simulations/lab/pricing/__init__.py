"""Pricing an Armory."""
