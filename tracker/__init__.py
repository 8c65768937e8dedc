"""The quick play card on a phone, during a game."""
