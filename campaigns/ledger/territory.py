"""The map: named hexagons, which adjoin where they touch."""

from collections.abc import Iterator, Mapping, Sequence
from math import cos, radians, sin, sqrt
from uuid import UUID

from pydantic import Field

from campaigns.ledger.values import Value
from rulesets.core.errors import GameError
from rulesets.core.shapes import Point
from rulesets.core.words import fold, listed

LONGEST_PLACE = 40
WIDEST_MAP = 12
_GAP = "-"
SUGGESTED_MAP = """\
Ashford Mill, Signal Hill, The Narrows
Cinder Flats, Old Citadel, Tanner's Ford
Salt Works, Gallows Wood, Rail Head
Black Fen, Kiln Row, South Docks"""


class Territory(Value):
    """Odd rows lie half a hexagon to the right."""

    name: str = Field(min_length=1, max_length=LONGEST_PLACE)
    column: int = Field(ge=0, lt=WIDEST_MAP)
    row: int = Field(ge=0, lt=WIDEST_MAP)

    @property
    def centre(self) -> Point:
        """On a map whose hexagons have sides of 1, with the origin at its top left."""
        return sqrt(3) * (self.column + self.row % 2 / 2 + 0.5), 1.5 * self.row + 1

    def corners(self, size: float = 1) -> tuple[Point, ...]:
        x, y = self.centre
        angles = map(radians, range(30, 390, 60))
        return tuple((x + size * cos(angle), y + size * sin(angle)) for angle in angles)

    def adjoins(self, other: "Territory") -> bool:
        halves = abs(2 * (self.column - other.column) + self.row % 2 - other.row % 2)
        return (halves, abs(self.row - other.row)) in ((2, 0), (1, 1))


def extent(territories: Sequence[Territory]) -> Point:
    corners = [corner for territory in territories for corner in territory.corners()]
    return max(x for x, _ in corners), max(y for _, y in corners)


def open_to_attack(
    territories: Sequence[Territory], holders: Mapping[str, UUID], force: UUID
) -> list[str]:
    """Those next to the force's own, or any if it has none."""
    own = [territory for territory in territories if holders.get(territory.name) == force]
    return [
        territory.name
        for territory in territories
        if territory not in own and (not own or any(map(territory.adjoins, own)))
    ]


def new_names(old: Sequence[Territory], new: Sequence[Territory]) -> dict[str, str]:
    """What each territory is called on a redrawn map: found by its name, or else by its place."""
    by_name = {fold(territory.name): territory.name for territory in new}
    known = {fold(territory.name) for territory in old}
    by_place = {(t.column, t.row): t.name for t in new if fold(t.name) not in known}
    found = {t.name: by_name.get(fold(t.name)) or by_place.get((t.column, t.row)) for t in old}
    return {before: after for before, after in found.items() if after}


def read_map(text: str) -> tuple[Territory, ...]:
    """A row of the map on each line, with commas between names and a dash for a gap."""
    territories = tuple(_cells(text))
    check_map(territories)
    return territories


def _cells(text: str) -> Iterator[Territory]:
    for row, line in enumerate(filter(str.strip, text.splitlines())):
        for column, cell in enumerate(line.split(",")):
            name = " ".join(cell.split())
            if _is_gap(name):
                continue
            if max(row, column) >= WIDEST_MAP:
                raise GameError(f"A map has at most {WIDEST_MAP} rows of {WIDEST_MAP} territories.")
            if len(name) > LONGEST_PLACE:
                raise GameError(f"Row {row + 1}: a name has at most {LONGEST_PLACE} characters.")
            yield Territory(name=name, column=column, row=row)


def _is_gap(name: str) -> bool:
    return not name.strip().strip(f"{_GAP}–—")


def check_map(territories: Sequence[Territory]) -> None:
    seen: set[object] = set()
    for territory in territories:
        # Otherwise the map could not be written out to be redrawn.
        if "," in territory.name or len(territory.name.splitlines()) > 1 or _is_gap(territory.name):
            raise GameError(f"“{territory.name}” needs a name on one line, without a comma.")
        marks = {fold(territory.name), (territory.column, territory.row)}
        if marks & seen:
            raise GameError(f"“{territory.name}” is on the map twice. Rename one.")
        seen |= marks
    reached, apart = list(territories[:1]), list(territories[1:])
    for territory in reached:
        reached.extend(other for other in apart if territory.adjoins(other))
        apart = [other for other in apart if not territory.adjoins(other)]
    if apart:
        names = listed(territory.name for territory in apart)
        raise GameError(f"There is no way from {reached[0].name} to {names}. Close the gap.")


def write_map(territories: Sequence[Territory]) -> str:
    rows: dict[int, dict[int, str]] = {}
    for territory in territories:
        rows.setdefault(territory.row, {})[territory.column] = territory.name
    lines = (rows.get(row, {0: _GAP}) for row in range(max(rows, default=-1) + 1))
    return "\n".join(", ".join(row.get(i, _GAP) for i in range(max(row) + 1)) for row in lines)
