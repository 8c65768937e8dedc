"""The boards that missions are played on: hexes, terrain, layouts and how they are drawn."""
