"""The terrain that battles are fought among."""

from rulesets.core.shapes import Ink, Style
from rulesets.engine.board import TerrainKind
from rulesets.quickscifi.battle.state import COVER, PROHIBITED

SQUARE_INCHES_AN_AREA = 230
KINDS = (
    TerrainKind(
        name="Woods: cover, slowing",
        traits=COVER,
        height=0,
        length=(5, 8),
        breadth=(3, 5),
        style=Style(Ink.GREEN, Ink.GREEN, tint=0.25),
        frequency=2,
    ),
    TerrainKind(
        name="Rocks: cover, slowing",
        traits=COVER,
        height=0,
        length=(3, 6),
        breadth=(2, 3),
        style=Style(Ink.AMBER, Ink.AMBER, tint=0.25, dashed=True),
    ),
    TerrainKind(
        name="Building: prohibited, blocks sight",
        traits=PROHIBITED,
        height=3,
        length=(4, 7),
        breadth=(2, 4),
        style=Style(Ink.TEXT, Ink.MUTED, tint=0.5),
        frequency=2,
    ),
)
