"""The terrain that battles are fought among."""

from rulesets.core.shapes import Ink, Style
from rulesets.engine.board import TerrainKind
from rulesets.troopers.battle.state import LOW, TALL

KINDS = (
    TerrainKind(
        name="Tall terrain",
        traits=TALL,
        height=3,
        length=(2.5, 5),
        breadth=(1.5, 3),
        style=Style(Ink.TEXT, Ink.MUTED, tint=0.6),
        frequency=3,
    ),
    TerrainKind(
        name="Low obstacle",
        traits=LOW,
        height=0.5,
        length=(3, 6),
        breadth=(0.5, 1),
        style=Style(Ink.AMBER, Ink.AMBER, tint=0.35),
        frequency=2,
    ),
)
