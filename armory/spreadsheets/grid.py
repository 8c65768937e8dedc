"""A sheet of cells, whatever kind of file it came from, and the limits on one."""

from dataclasses import dataclass
from decimal import Decimal

from armory.editing import MOST_ENTRIES
from common.errors import TooLarge
from common.files import MEGABYTE

LARGEST_FILE = 10 * MEGABYTE
MOST_COLUMNS = 200
HEADER_DEPTH = 50
"""The header is among so many filled rows at the top."""
MOST_ROWS = MOST_ENTRIES + HEADER_DEPTH

TOO_MANY_ROWS = f"The file has more than the limit of {MOST_ENTRIES:,} rows."
TOO_MANY_COLUMNS = f"The file has more than the limit of {MOST_COLUMNS} columns."


@dataclass(frozen=True)
class Spoiled:
    """A workbook's cell that holds neither text nor a number."""

    shown: str
    cause: str

    def __str__(self) -> str:
        return self.shown


Cell = str | Decimal | Spoiled


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet program shows it."""
    cells: list[Cell]

    def __getitem__(self, position: int) -> Cell:
        return self.cells[position] if position < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    """Only those with something in them."""
    name: str = ""
    separator: str = ""
    """Empty for a workbook, where a cell cannot slip into the wrong column."""
    notes: tuple[str, ...] = ()


def add_row(rows: list[Row], number: int, cells: list[Cell]) -> None:
    """Keep a row unless it is empty."""
    if any(cell != "" for cell in cells[MOST_COLUMNS:]):
        raise TooLarge(TOO_MANY_COLUMNS)
    if any(cell != "" for cell in cells):
        rows.append(Row(number, cells[:MOST_COLUMNS]))
    if len(rows) > MOST_ROWS:
        raise TooLarge(TOO_MANY_ROWS)


def letter(position: int) -> str:
    """A, B … Z, AA, as a spreadsheet program names its columns."""
    before, last = divmod(position, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def quoted(cell: Cell) -> str:
    """A cell in a message: short, on one line, and with nothing unprintable."""
    text = " ".join(str(cell).split())
    shown = "".join(one if one.isprintable() else "\N{REPLACEMENT CHARACTER}" for one in text[:40])
    return f"“{shown}…”" if len(text) > len(shown) else f"“{shown}”"
