"""What a player can do to an army. Pages and the API both call these."""
