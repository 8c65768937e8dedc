"""Troopers: single figures and vehicles, whose resource falls as they take damage."""

from rulesets.troopers.game import Troopers

ruleset = Troopers()
