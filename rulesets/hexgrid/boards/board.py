"""A board, built from the pieces in one half so that both players have the same ground."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rulesets.hexgrid.boards.hexes import Edge, Hex, Side, edge
from rulesets.hexgrid.profiles import HouseValues

PLAN_WIDTH = 24
PLAN_DEPTH = 18


class Terrain(StrEnum):
    OBJECTIVE = "objective"
    FORTRESS = "fortress"
    BUILDING = "building"
    SCREEN = "screen"
    TREACHEROUS = "treacherous"
    WALL = "wall"
    SMALL_WALL = "small wall"


STRUCTURES = (Terrain.FORTRESS, Terrain.BUILDING)
WALLS = (Terrain.WALL, Terrain.SMALL_WALL)


@dataclass(frozen=True)
class Piece:
    """A piece of terrain in the attacker's half of a 24 by 18 plan."""

    terrain: Terrain
    at: Hex
    size: int = 1
    runs: Literal["across", "down"] = "across"
    """A wall follows the lower sides of a row of hexes, or the right sides of a column."""


@dataclass(frozen=True)
class Patch:
    terrain: Terrain
    hexes: frozenset[Hex]


@dataclass(frozen=True)
class Board:
    width: int
    depth: int
    deployment_depth: int
    objectives: tuple[Hex, ...]
    patches: tuple[Patch, ...]
    walls: frozenset[Edge]
    small_walls: frozenset[Edge]

    @property
    def hexes(self) -> list[Hex]:
        """Row by row, so that a hex's position in the list is its `number`."""
        return [Hex(column, row) for row in range(self.depth) for column in range(self.width)]

    def number(self, place: Hex) -> int:
        return place.row * self.width + place.column

    def holds(self, place: Hex) -> bool:
        return 0 <= place.column < self.width and 0 <= place.row < self.depth

    def covered_by(self, *terrain: Terrain) -> frozenset[Hex]:
        patches = (patch for patch in self.patches if patch.terrain in terrain)
        return frozenset(place for patch in patches for place in patch.hexes)

    def area(self, *, attacker: bool) -> frozenset[Hex]:
        """Where a side deploys: the attacker along the top, and the defender along the bottom."""
        first = 0 if attacker else self.depth - self.deployment_depth
        rows = range(first, first + self.deployment_depth)
        return frozenset(Hex(column, row) for row in rows for column in range(self.width))


def hex_name(place: Hex) -> str:
    """As the margins of the drawn board have it: a letter for the row, then the column."""
    return f"{row_name(place.row)}{place.column + 1}"


def row_name(row: int) -> str:
    return chr(ord("A") + row % 26) * (1 + row // 26)


def build(pieces: Sequence[Piece], house: HouseValues) -> Board:
    """Lay each piece and its twin, half a turn away."""
    patches = _patches(pieces, house)
    built = {place for patch in patches if patch.terrain in STRUCTURES for place in patch.hexes}
    walls = _walls(pieces, Terrain.WALL, built, house)
    markers = [min(patch.hexes) for patch in patches if patch.terrain is Terrain.OBJECTIVE]
    return Board(
        width=house.board_width,
        depth=house.board_depth,
        deployment_depth=house.deployment_depth,
        objectives=tuple(sorted(markers, key=lambda place: (place.row, place.column))),
        patches=tuple(patch for patch in patches if patch.terrain is not Terrain.OBJECTIVE),
        walls=walls,
        small_walls=_walls(pieces, Terrain.SMALL_WALL, built, house) - walls,
    )


def _patches(pieces: Sequence[Piece], house: HouseValues) -> list[Patch]:
    """Where two overlap, as they may on a small board, the order of `Terrain` says which stays."""
    free = {
        Hex(column, row)
        for row in range(house.board_depth // 2)
        for column in range(house.board_width)
    }
    patches = []
    for piece in sorted(pieces, key=lambda piece: list(Terrain).index(piece.terrain)):
        if piece.terrain in WALLS:
            continue
        if hexes := frozenset(covered(piece, _start(piece, house))) & free:
            patches += [Patch(piece.terrain, hexes), Patch(piece.terrain, _turned(hexes, house))]
            free -= hexes
    return patches


def _walls(
    pieces: Sequence[Piece], terrain: Terrain, built: set[Hex], house: HouseValues
) -> frozenset[Edge]:
    edges = [
        shared
        for piece in pieces
        if piece.terrain is terrain
        for shared in _wall(piece, covered(piece, _start(piece, house)))
        if not shared & built and all(0 <= place.column < house.board_width for place in shared)
    ]
    return frozenset((*edges, *(_turned(shared, house) for shared in edges)))


def _start(piece: Piece, house: HouseValues) -> Hex:
    column, row = piece.at
    return Hex(column * house.board_width // PLAN_WIDTH, row * house.board_depth // PLAN_DEPTH)


def covered(piece: Piece, start: Hex) -> tuple[Hex, ...]:
    """The hexes that a piece fills, or that a wall runs along."""
    if piece.terrain is not Terrain.SCREEN and piece.terrain not in WALLS:
        return start.cluster(piece.size)
    if piece.runs == "down":
        return tuple(Hex(start.column, start.row + step) for step in range(piece.size))
    return tuple(Hex(start.column + step, start.row) for step in range(piece.size))


def _wall(piece: Piece, along: tuple[Hex, ...]) -> list[Edge]:
    if piece.runs == "across":
        return [edge(place, side) for place in along for side in (Side.SOUTH_WEST, Side.SOUTH_EAST)]
    right = {place.next_to(Side.EAST) for place in along}
    return [edge(place, side) for place in along for side in Side if place.next_to(side) in right]


def _turned(hexes: frozenset[Hex], house: HouseValues) -> frozenset[Hex]:
    return frozenset(
        Hex(house.board_width - 1 - column, house.board_depth - 1 - row) for column, row in hexes
    )
