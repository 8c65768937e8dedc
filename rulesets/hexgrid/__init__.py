"""Hex Missions: squads, leaders and large models play for objectives on a hex grid."""

from rulesets.hexgrid.game import HexMissions

ruleset = HexMissions()
