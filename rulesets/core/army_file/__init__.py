"""The army file: JSON that can be written by hand, and that opens whole when exported."""

from rulesets.core.army_file.format import MOST_LINES
from rulesets.core.army_file.reading import army_from_json, read_army
from rulesets.core.army_file.writing import army_as_json, write_army

__all__ = ["MOST_LINES", "army_as_json", "army_from_json", "read_army", "write_army"]
