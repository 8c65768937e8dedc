"""Everything that a player can do to an Armory."""
