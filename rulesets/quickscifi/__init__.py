"""Quick Sci Fi: a d6 game of squads and vehicles, driven by a deck of cards, with no points."""

from rulesets.quickscifi.game import QuickSciFi

ruleset = QuickSciFi()
