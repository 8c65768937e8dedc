"""Rosters from BattleScribe and New Recruit: reading them, correcting them, keeping them."""
