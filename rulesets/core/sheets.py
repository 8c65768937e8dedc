"""The game-neutral sheet, which pages, PDFs, the API and the tracker all draw."""

from dataclasses import dataclass, field
from enum import StrEnum

from rulesets.core.costs import Costs
from rulesets.core.shapes import Figure

_LONGEST_CELL = 48
_LONGEST_PAIR = 120


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    help: str = ""
    """The rule behind it, in a sentence."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    @property
    def narrow(self) -> "NarrowTable":
        """For a screen, where a column of prose reads better as a line under each row."""
        prose = {
            index
            for row in self.rows
            for index, cell in enumerate(row)
            if index and len(cell) > _LONGEST_CELL and (len(row) > 2 or len(cell) > _LONGEST_PAIR)
        }
        return NarrowTable(
            tuple(column for index, column in enumerate(self.columns) if index not in prose),
            tuple(self._narrow_row(row, prose) for row in self.rows),
        )

    def _narrow_row(self, row: tuple[str, ...], prose: set[int]) -> "NarrowRow":
        labelled = enumerate(zip(self.columns, row, strict=False))
        return NarrowRow(
            tuple(cell for index, cell in enumerate(row) if index not in prose),
            tuple(
                Rule(column if len(row) > 2 else "", cell)
                for index, (column, cell) in labelled
                if index in prose and cell not in ("", "-", "–")
            ),
        )


@dataclass(frozen=True)
class Rule:
    name: str
    text: str


@dataclass(frozen=True)
class NarrowRow:
    cells: tuple[str, ...]
    under: tuple[Rule, ...]


@dataclass(frozen=True)
class NarrowTable:
    columns: tuple[str, ...]
    rows: tuple[NarrowRow, ...]


class Role(StrEnum):
    """What a tracked value means to the tracker, and to a campaign's after-battle form."""

    HEALTH = "health"
    """Below its start the unit is hurt, and at its lowest it is taken out."""
    MORALE = "morale"
    AMMUNITION = "ammunition"
    SCORE = "score"
    TURN = "turn"
    """A box on paper. The tracker counts turns itself, and stops at this track's highest."""
    OTHER = "other"


@dataclass(frozen=True)
class Threshold:
    """What to show while a tracked value is within a range, both ends included."""

    lowest: int
    highest: int
    label: str
    alarming: bool = True


@dataclass(frozen=True, kw_only=True)
class Track:
    """A value to keep track of in play."""

    key: str
    label: str
    start: int
    highest: int
    lowest: int = 0
    step: int = 1
    choices: tuple[str, ...] = ()
    """Names for the values from 0 up, such as stances, or ("No", "Yes") for a tick box."""
    resets: bool = False
    """A new turn puts it back to its start."""
    role: Role = Role.OTHER
    thresholds: tuple[Threshold, ...] = ()
    column: str = ""
    """The quick play card's column, where several tracks share one. Otherwise its label."""
    rolled: bool = False
    """The start is rolled at the table, so paper leaves it blank and shows the highest."""
    uses_up: tuple[str, int] | None = None
    """The item that it spends, by name, and how many of these one such item holds."""
    help: str = ""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    title: str
    subtitle: str = ""
    number: int | None = None
    costs: Costs = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    """The stat line, shown large."""
    derived: tuple[Stat, ...] = ()
    """Values that follow from the stats and the equipment."""
    tables: tuple[Table, ...] = ()
    equipment: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    tracks: tuple[Track, ...] = ()
    notes: str = ""
    """The player's own words, or an Armory entry's description."""
    figure: Figure | None = None
    """The face of a card that is mostly a picture, such as one of an activation deck."""
