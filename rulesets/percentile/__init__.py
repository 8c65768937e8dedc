"""Percentile Skirmish: a d100 game of single figures, stances, stealth and morale."""

from rulesets.percentile.game import Percentile

ruleset = Percentile()
