"""A board as a figure, in the published legend. A hex is one unit wide."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import cos, pi, sin, sqrt

from rulesets.core.shapes import (
    Ellipse,
    Figure,
    Ink,
    Label,
    Line,
    Point,
    Polygon,
    Shape,
    Style,
    rectangle,
)
from rulesets.hexgrid.boards.board import Board, Patch, Terrain, row_name
from rulesets.hexgrid.boards.hexes import Edge, Hex, LatticePoint, ends, outline

_MARGIN = 1.4
_LATTICE_STEP_DOWN = sqrt(3) / 6
_GRID = Style(Ink.FAINT, weight=0.4)
_ATTACKER = Style(Ink.RED, Ink.RED, weight=0.6, tint=0.14)
_DEFENDER = Style(Ink.BLUE, Ink.BLUE, weight=0.6, tint=0.14)
_WALL = Style(weight=2.8)
_SMALL_WALL = Style(weight=1.4, dashed=True)
_SCREEN = Style(Ink.GREEN, Ink.GREEN, weight=1.2, tint=0.3)
_PATCHES = {
    Terrain.BUILDING: Style(Ink.TEXT, Ink.MUTED, weight=1.4, tint=0.2),
    Terrain.FORTRESS: Style(Ink.TEXT, Ink.MUTED, weight=1.4, tint=0.4),
    Terrain.TREACHEROUS: Style(None, Ink.AMBER, tint=0.3),
}
_SIGNS = {Terrain.FORTRESS: "F", Terrain.TREACHEROUS: "~"}


def position(place: Hex) -> Point:
    """Where the centre of a hex is drawn."""
    return _point(place.centre)


def draw(board: Board, title: str) -> Figure:
    shapes: list[Shape] = [
        Polygon(_border(board.area(attacker=True)), _ATTACKER),
        Polygon(_border(board.area(attacker=False)), _DEFENDER),
    ]
    drawn = [shape for patch in board.patches for shape in _patch(patch)]
    # The grid goes over the terrain, so that its hexes can be counted, but under its outline.
    shapes += (shape for shape in drawn if not isinstance(shape, Line))
    shapes += (Polygon(tuple(map(_point, place.corners)), _GRID) for place in board.hexes)
    shapes += (shape for shape in drawn if isinstance(shape, Line))
    shapes += (Line(path, _SMALL_WALL) for path in _paths(board.small_walls))
    shapes += (Line(path, _WALL) for path in _paths(board.walls))
    for number, place in enumerate(board.objectives, start=1):
        shapes += _objective(position(place), str(number))
    right, bottom = position(Hex(board.width - 1, board.depth - 1))
    shapes += _margins(board, middle=(right + _MARGIN) / 2, bottom=bottom)
    return Figure(right + 0.7, bottom + _MARGIN, tuple(shapes), title, _legend(board))


def objective_marker(number: int) -> Figure:
    return Figure(1, 1, _objective((0.5, 0.5), str(number)), f"Objective {number}")


def _point(point: LatticePoint) -> Point:
    return round(_MARGIN + point[0] / 2, 3), round(_MARGIN + point[1] * _LATTICE_STEP_DOWN, 3)


def _paths(edges: Iterable[Edge]) -> Iterator[tuple[Point, ...]]:
    """The edges joined end to end, wherever they meet."""
    onward: dict[LatticePoint, set[LatticePoint]] = defaultdict(set)
    for first, second in map(ends, edges):
        onward[first].add(second)
        onward[second].add(first)
    for start in sorted(onward, key=lambda point: (len(onward[point]) == 2, point)):
        while onward[start]:
            path = [start]
            while onward[path[-1]]:
                path.append(min(onward[path[-1]]))
                onward[path[-2]].remove(path[-1])
                onward[path[-1]].remove(path[-2])
            yield tuple(map(_point, path))


def _border(hexes: frozenset[Hex]) -> tuple[Point, ...]:
    return next(_paths(outline(hexes)))[:-1]


def _patch(patch: Patch) -> Iterator[Shape]:
    centres = [position(place) for place in sorted(patch.hexes)]
    if patch.terrain is Terrain.SCREEN:
        (left, y), (right, _) = centres[0], centres[-1]
        yield Ellipse(((left + right) / 2, y), ((right - left) / 2 + 0.5, 0.5), _SCREEN)
        return
    for path in _paths(outline(patch.hexes)):
        style = _PATCHES[patch.terrain]
        yield Polygon(path[:-1], replace(style, stroke=None))
        if style.stroke:
            yield Line(path, replace(style, fill=None))
    # A sign tells the kinds apart when the board is printed in grey.
    if sign := _SIGNS.get(patch.terrain):
        yield from (Label(centre, sign, 0.45) for centre in centres)


def _objective(centre: Point, name: str) -> tuple[Shape, ...]:
    x, y = centre
    angles = (pi / 8 + corner * pi / 4 for corner in range(8))
    corners = tuple((round(x + 0.46 * cos(a), 3), round(y + 0.46 * sin(a), 3)) for a in angles)
    octagon = Polygon(corners, Style(Ink.TEXT, Ink.PAPER, weight=1.4))
    return octagon, Label(centre, name, 0.52, bold=True)


def _margins(board: Board, *, middle: float, bottom: float) -> Iterator[Label]:
    for column in range(board.width):
        yield Label((position(Hex(column, 0))[0], 0.45), str(column + 1), 0.42, Ink.MUTED)
    for row in range(board.depth):
        yield Label((0.45, position(Hex(0, row))[1]), row_name(row), 0.42, Ink.MUTED)
    yield Label((middle, _MARGIN), "ATTACKER", 0.6, Ink.RED, bold=True)
    yield Label((middle, bottom), "DEFENDER", 0.6, Ink.BLUE, bold=True)


def _legend(board: Board) -> tuple[Figure, ...]:
    zigzag = ((0.05, 0.35), (0.35, 0.65), (0.65, 0.35), (0.95, 0.65))
    keys: list[tuple[str, tuple[Shape, ...]]] = [
        ("Attacker's area", (rectangle(0.05, 0.05, 0.9, 0.9, _ATTACKER),)),
        ("Defender's area", (rectangle(0.05, 0.05, 0.9, 0.9, _DEFENDER),)),
        ("Objective", _objective((0.5, 0.5), "1")),
    ]
    if board.walls:
        keys.append(("Wall: stops movement and sight", (Line(zigzag, _WALL),)))
    if board.small_walls:
        keys.append(("Small wall: cover next to it", (Line(zigzag, _SMALL_WALL),)))
    present = {patch.terrain for patch in board.patches}
    for terrain, meaning in (
        (Terrain.BUILDING, "Building: blocks sight, and can be climbed"),
        (Terrain.FORTRESS, "Fortress: a building with +1 to shoot, −1 to be shot"),
        (Terrain.TREACHEROUS, "Treacherous ground"),
    ):
        if terrain in present:
            sign = (Label((0.5, 0.5), _SIGNS[terrain], 0.6),) if terrain in _SIGNS else ()
            keys.append((meaning, (rectangle(0.05, 0.05, 0.9, 0.9, _PATCHES[terrain]), *sign)))
    if Terrain.SCREEN in present:
        keys.append(("Blocks sight", (Ellipse((0.5, 0.5), (0.46, 0.3), _SCREEN),)))
    return tuple(Figure(1, 1, shapes, title) for title, shapes in keys)
