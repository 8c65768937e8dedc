"""Polydice Skirmish: single figures, two actions each, and dice of every size."""

from rulesets.polydice.game import Polydice

ruleset = Polydice()
