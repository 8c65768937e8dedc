"""Finding a sheet's header, and which of the game's columns each of its own is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from armory.spreadsheets.columns import NAME, Layout
from armory.spreadsheets.grid import HEADER_DEPTH, Grid, Row, letter, quoted
from common.errors import Refused
from rulesets.core.words import fold, listed


@dataclass(frozen=True)
class Heading:
    """One of the file's own columns."""

    position: int
    text: str
    example: str
    column: str | None
    """None if it is ignored."""
    by_hand: bool

    @property
    def number(self) -> int:
        return self.position + 1

    @property
    def letter(self) -> str:
        return letter(self.position)

    def __str__(self) -> str:
        return f"{self.letter} ({quoted(self.text)[1:-1]})" if self.text else self.letter


def header_score(grid: Grid, layout: Layout) -> int:
    return max(layout.count_headers(row.cells) for row in grid.rows[:HEADER_DEPTH])


def find_header(grid: Grid, layout: Layout, number: int | None) -> Row:
    """The first row that names the most columns or, if none does, a row as full as any."""
    if number is not None:
        row = next((row for row in grid.rows if row.number == number), None)
        if row is None:
            raise Refused(f"Row {number} is empty, so it is not the header.", field="header_row")
        return row
    top = grid.rows[:HEADER_DEPTH]
    if header_score(grid, layout):
        return max(top, key=lambda row: layout.count_headers(row.cells))
    return max(top, key=lambda row: sum(cell != "" for cell in row.cells))


def matches_in(texts: Iterable[str]) -> dict[str, str]:
    """Columns matched by hand, each written as in Dmg=damage."""
    matches = {}
    for text in texts:
        header, equals, column = text.rpartition("=")
        if not equals:
            raise Refused(f"Write a match as HEADER=COLUMN, not as {quoted(text)}.")
        matches[header] = column
    return matches


def match_columns(
    header: Row, body: list[Row], layout: Layout, chosen: Mapping[str, str]
) -> list[Heading]:
    """`chosen` gives columns by a heading's text or number. An empty choice ignores it."""
    positions = range(max(len(row.cells) for row in (header, *body)))
    by_hand = {_position(key, header, positions): _column(to, layout) for key, to in chosen.items()}
    free = [position for position in positions if position not in by_hand]
    named = {position: layout.named_by(header[position]) for position in free}
    matched = {
        at: one for at, one in named.items() if one and one not in by_hand.values()
    } | by_hand
    # Another word for a column counts only if nothing else could be that column.
    near = {at: layout.suggested_by(header[at]) for at in free if not named[at]}
    claims = Counter([*matched.values(), *near.values()])
    matched |= {at: column for at, column in near.items() if claims[column] == 1}
    headings = (
        Heading(
            position=position,
            text=str(header[position]),
            example=next((str(row[position]) for row in body if row[position] != ""), ""),
            column=matched.get(position),
            by_hand=position in by_hand,
        )
        for position in positions
    )
    return [heading for heading in headings if heading.text or heading.example]


def header_problems(header: Row, headings: list[Heading]) -> Iterator[str]:
    for column, count in Counter(heading.column for heading in headings).items():
        if column and count > 1:
            same = listed(heading.letter for heading in headings if heading.column == column)
            yield (
                f"Row {header.number}, columns {same}: the header “{column}” is repeated. "
                "Remove or rename all but one."
            )
    if not any(heading.column == NAME for heading in headings):
        yield (
            f"Row {header.number}: no column has the header “name”. "
            "Add a row of headers, or match the columns by hand."
        )


def _position(key: str, header: Row, positions: range) -> int:
    found = [at for at in positions if str(at + 1) == key.strip()]
    found = found or [at for at in positions if fold(str(header[at])) == fold(key)]
    if len(found) != 1:
        count = "more than one" if found else "no"
        raise Refused(
            f"Row {header.number} has {count} column called {quoted(key)}. "
            "Give a column's header, or its number."
        )
    return found[0]


def _column(name: str, layout: Layout) -> str | None:
    column = layout.named_by(name)
    if name and column is None:
        raise Refused(f"{quoted(name)} is not one of the columns {listed(layout.headers)}.")
    return column
