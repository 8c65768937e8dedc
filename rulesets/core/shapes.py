"""Boards, counters and maps as neutral shapes, which the floors above draw as SVG or PDF.

The origin is at the top left, and y grows downwards.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

Point = tuple[float, float]


class Ink(Enum):
    """What a colour is for. Whoever draws picks the colour, for a screen or a printer."""

    TEXT = "text"
    MUTED = "muted"
    FAINT = "faint"
    PAPER = "paper"
    ARMY = "army"
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    AMBER = "amber"


@dataclass(frozen=True)
class Style:
    stroke: Ink | None = Ink.TEXT
    fill: Ink | None = None
    weight: float = 1.0
    """Of the stroke, in points, however large the figure is drawn."""
    tint: float = 1.0
    """How strong the fill is, from 0 to 1."""
    dashed: bool = False


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    style: Style = Style()


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    style: Style = Style()


@dataclass(frozen=True)
class Ellipse:
    centre: Point
    radii: Point
    style: Style = Style()


@dataclass(frozen=True)
class Label:
    at: Point
    """Level with the middle of the letters."""
    text: str
    size: float
    """In the figure's own units."""
    ink: Ink = Ink.TEXT
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"


Shape = Line | Polygon | Ellipse | Label


@dataclass(frozen=True)
class Figure:
    """A drawing. A counter's units are inches, and it is printed at true size."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    title: str = ""
    legend: tuple["Figure", ...] = ()
    """Small figures whose titles say what each sign means."""


def rectangle(x: float, y: float, width: float, height: float, style: Style) -> Polygon:
    return Polygon(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), style)
