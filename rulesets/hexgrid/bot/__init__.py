"""The choices that a player makes, as the sensible bot and the naive one make them."""
