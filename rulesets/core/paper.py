"""The counters and the map that most games print."""

from math import ceil

from rulesets.core.army import Unit
from rulesets.core.shapes import Figure, Ink, Label, Line, Polygon, Shape, Style, rectangle
from rulesets.core.words import figure, shortened

_LONGEST_CAPTION = 22
_HEAVY_LINE_EVERY = 6


def unit_counter(unit: Unit) -> Figure:
    """A 1" square with the unit's number, and a triangle that points out of its front."""
    caption = shortened(unit.name or unit.type, _LONGEST_CAPTION)
    front = Polygon(((0.5, 0.02), (0.74, 0.27), (0.26, 0.27)), Style(None, Ink.ARMY))
    number = Label((0.5, 0.54), str(unit.number), 0.42, bold=True)
    return Figure(1, 1, (front, number, Label((0.5, 0.85), caption, 0.11)), title=unit.label)


def table_map(width: float, depth: float, *, zone: float, title: str) -> Figure:
    """The table as a grid of unit squares, numbered along two edges, with its deployment zones."""
    margin = max(width, depth) / 24
    right, bottom = margin + width, margin + depth
    zones = Style(None, Ink.ARMY, tint=0.08)
    shapes: list[Shape] = [
        rectangle(margin, margin, width, zone, zones),
        rectangle(margin, bottom - zone, width, zone, zones),
    ]
    for x in range(ceil(width)):
        shapes.append(Line(((margin + x, margin), (margin + x, bottom)), _grid_style(x)))
    for y in range(ceil(depth)):
        shapes.append(Line(((margin, margin + y), (right, margin + y)), _grid_style(y)))
    shapes.append(rectangle(margin, margin, width, depth, Style()))
    for x in range(0, int(width) + 1, _HEAVY_LINE_EVERY):
        shapes.append(Label((margin + x, margin / 2), figure(x), margin * 0.45, Ink.MUTED))
    for y in range(_HEAVY_LINE_EVERY, int(depth) + 1, _HEAVY_LINE_EVERY):
        shapes.append(Label((margin / 2, margin + y), figure(y), margin * 0.45, Ink.MUTED))
    key = Figure(
        1, 1, (rectangle(0, 0, 1, 1, Style(Ink.MUTED, Ink.ARMY, 0.4, 0.08)),), "Deployment zone"
    )
    return Figure(right + margin, bottom + margin, tuple(shapes), title, legend=(key,))


def _grid_style(position: int) -> Style:
    heavy = position % _HEAVY_LINE_EVERY == 0
    return Style(Ink.MUTED, weight=0.6) if heavy else Style(Ink.FAINT, weight=0.3)
