"""The terrain of simulated tables."""

from rulesets.core.shapes import Ink, Style
from rulesets.engine.board import TerrainKind
from rulesets.polydice.battle.state import SOLID
from rulesets.polydice.profiles import HouseValues

# For each height from 1: a name, the least and most length and breadth, and how often it is met.
_KINDS = (
    ("Low wall", (3.0, 6.0), (0.5, 1.0), 1),
    ("Ruin", (4.0, 7.0), (1.0, 3.0), 2),
    ("Building", (4.0, 7.0), (3.0, 5.0), 2),
    ("Warehouse", (5.0, 8.0), (3.0, 5.0), 1),
    ("Tower", (3.0, 4.0), (3.0, 4.0), 1),
)


def terrain_kinds(house: HouseValues) -> list[TerrainKind]:
    return [
        TerrainKind(
            name=f"{name}, height {height}",
            traits=SOLID,
            height=height,
            length=length,
            breadth=breadth,
            style=Style(Ink.MUTED, Ink.MUTED, tint=0.18 * height),
            frequency=frequency,
        )
        for height, (name, length, breadth, frequency) in enumerate(_KINDS, start=1)
        if house.lowest_terrain <= height <= house.highest_terrain
    ]
