"""The forecast of a pairing in a campaign."""
