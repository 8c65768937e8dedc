"""Whole battles of Hex Missions, model by model. The rules are here, and the choices in `bot`."""
