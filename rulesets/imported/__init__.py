"""Rosters from BattleScribe and New Recruit, for games whose rules Muster does not know."""

from rulesets.imported.game import Imported

ruleset = Imported()
