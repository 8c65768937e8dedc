"""The game-neutral sheet, which pages, PDFs, the API and the tracker all draw."""

from dataclasses import dataclass, field
from enum import StrEnum

from rulesets.core.costs import Costs
from rulesets.core.shapes import Figure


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


@dataclass(frozen=True)
class Rule:
    name: str
    text: str


class Role(StrEnum):
    """What a tracked value means to a campaign's after-battle form."""

    HEALTH = "health"
    """Below its start the unit is hurt, and at its lowest it is taken out."""
    MORALE = "morale"
    AMMUNITION = "ammunition"
    SCORE = "score"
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
