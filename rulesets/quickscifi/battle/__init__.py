"""Whole battles of Quick Sci Fi. The rules are here, and the choices are in `bot`."""
