"""The players. They act only through the rules, and never see where a hidden enemy is."""
